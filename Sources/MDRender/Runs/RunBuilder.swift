import MDBytes
import StreamMarkdown

/// Turns blocks into runs, for a front that draws text itself.
///
/// A leaf gives its text. A container gives its children on lines of their own, with markers, and tabs between cells.
public struct RunBuilder: Sendable {
  /// Nil leaves code uncoloured.
  public var highlighter: (any Highlighter)? = BuiltInHighlighter()
  /// Whether formulas are converted, or stay as TeX.
  public var math = MathStyle.converted
  /// A run whose address this refuses has no ``Run/link``, or no ``Run/imageAddress``.
  public var addresses = AddressPolicy()
  /// The first that matches a block gives its runs.
  public var replacements: [BlockReplacement<[Run]>] = []

  /// The defaults.
  public init() {}

  /// The runs of a block. Given the stream's text as `source`, each has its own ``Run/sourceRange``, not its leaf's.
  ///
  /// - Complexity: O(the size of the block). For a long list or table, ask for each child whose revision has changed.
  public func runs(of block: Block, source: String? = nil) -> [Run] {
    runs(of: block, source: source, depth: 0)
  }

  private func runs(of block: Block, source: String?, depth: Int) -> [Run] {
    if let replacement = replacements.first(where: { $0.matches(block.kind) }) { return replacement.render(block) }
    func children(separatedBy separator: String, depth: Int) -> [Run] {
      Array(block.children.map { runs(of: $0, source: source, depth: depth) }.joined(separator: [Run(separator)]))
    }
    let indent = String(repeating: "\t", count: depth)
    switch block.kind {
    case .list, .table: return children(separatedBy: "\n" + indent, depth: depth)
    case .row: return children(separatedBy: "\t", depth: depth)
    case .item(let item):
      return [Run(Glyphs.unicode.marker(of: item, depth: depth) + " ", style: .marker)]
        + children(separatedBy: "\n\t" + indent, depth: depth + 1)
    case .quote: return children(separatedBy: "\n" + indent, depth: depth).map { $0.adding(.quote) }
    case .alert(let alert):
      return ([Run(alert.title + "\n" + indent, style: .strong)] + children(separatedBy: "\n" + indent, depth: depth))
        .map { $0.adding(.quote) }
    case .thematicBreak: return [Run("⸻", style: .marker)]
    default:
      return RunList(of: block, source: source, math: math, highlighter: highlighter).runs.map(finished)
    }
  }

  private func finished(_ run: Run) -> Run {
    var run = run
    run.text = Controls.shown(in: run.text, context: run.style.isDisjoint(with: [.code, .codeBlock]) ? .source : .code)
    if let image = run.imageAddress, !addresses.allowsImage(at: image) { run.imageAddress = nil }
    if let link = run.link, !addresses.allowsLink(to: link) { run.link = nil }
    return run
  }
}

extension Run {
  fileprivate func adding(_ added: Style) -> Run {
    var run = self
    run.style.formUnion(added)
    return run
  }
}
