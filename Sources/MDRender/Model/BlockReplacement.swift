import StreamMarkdown

/// A host's own rendering of some kind of block.
///
/// ```swift
/// options.replacements = [BlockReplacement(where: { $0 == .thematicBreak }) { _ in "<p>⁂</p>\n" }]
/// ```
///
/// Output that only appends writes such a block once it is sealed. A preview renders it anew on each frame.
public struct BlockReplacement<Output>: Sendable {
  let matches: @Sendable (Block.Kind) -> Bool
  let render: @Sendable (Block) -> Output

  /// Renders each block whose kind `matches`, at any depth, in place of the block and all that it holds.
  public init(where matches: @escaping @Sendable (Block.Kind) -> Bool, render: @escaping @Sendable (Block) -> Output) {
    self.matches = matches
    self.render = render
  }
}
