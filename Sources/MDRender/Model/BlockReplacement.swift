import StreamMarkdown

/// A host's own rendering of some kind of block.
///
/// ```swift
/// options.replacements = [BlockReplacement(where: { $0 == .thematicBreak }) { _ in [Run("* * *")] }]
/// ```
///
/// Output that only appends writes such a block once it is sealed. A preview renders it anew on each frame.
public struct BlockReplacement<Output>: Sendable {
  let matches: @Sendable (Block.Kind) -> Bool
  let render: @Sendable (Block) -> Output

  public init(where matches: @escaping @Sendable (Block.Kind) -> Bool, render: @escaping @Sendable (Block) -> Output) {
    self.matches = matches
    self.render = render
  }
}

extension Block.Alert {
  var title: String { rawValue.prefix(1).uppercased() + rawValue.dropFirst() }
}
