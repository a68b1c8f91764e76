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
  /// An address that this refuses is shown after its label, as text.
  public var addresses = AddressPolicy()
  /// The first that matches a block gives its runs.
  public var replacements: [BlockReplacement<[Run]>] = []

  package var imageWord = "image"

  /// The defaults.
  public init() {}

  /// The runs of a block.
  ///
  /// - Complexity: O(the size of the block). For a long list or table, ask for each child whose revision has changed.
  public func runs(of block: Block) -> [Run] {
    runs(of: block, depth: 0)
  }

  private func runs(of block: Block, depth: Int) -> [Run] {
    if let replacement = replacements.first(where: { $0.matches(block.kind) }) { return replacement.render(block) }
    func children(separatedBy separator: String, depth: Int) -> [Run] {
      Array(block.children.map { runs(of: $0, depth: depth) }.joined(separator: [Run(separator)]))
    }
    let indent = String(repeating: "\t", count: depth)
    switch block.kind {
    case .list, .table, .details: return children(separatedBy: "\n" + indent, depth: depth)
    case .row: return children(separatedBy: "\t", depth: depth)
    case .item(let item):
      return [Run(Glyphs.unicode.marker(of: item, depth: depth) + " ", style: .marker)]
        + children(separatedBy: "\n\t" + indent, depth: depth + 1)
    case .quote: return children(separatedBy: "\n" + indent, depth: depth).map { $0.adding(.quote) }
    case .alert(let alert):
      return ([Run(alert.title + "\n" + indent, style: .strong)] + children(separatedBy: "\n" + indent, depth: depth))
        .map { $0.adding(.quote) }
    case .thematicBreak: return [Run("⸻", style: .marker)]
    case .code(let code):
      return runs(ofLines: block.lines, in: CodeRuns(code, highlighter: highlighter), as: .codeBlock)
    case .html: return runs(ofLines: block.lines, in: CodeRuns(Block.Code(info: ""), highlighter: nil), as: .markup)
    default:
      var leaf = LeafRuns(maker: RunMaker(addresses: addresses, math: math, imageWord: imageWord))
      if case .heading(let level) = block.kind { leaf.headingLevel = level }
      for inline in block.inlines { leaf.add(inline) }
      return leaf.runs
    }
  }

  private func runs(ofLines lines: SharedList<CodeLine>, in code: consuming CodeRuns, as style: Run.Style) -> [Run] {
    var runs: [Run] = []
    for (index, line) in lines.enumerated() {
      if index > 0 { runs.append(Run("\n")) }
      code.forEachPiece(of: line.text) { runs.append(RunMaker.run(ofCode: $0, token: $1)) }
    }
    for index in runs.indices { runs[index].style = style }
    return runs
  }
}

/// Collects the runs of a paragraph, heading or cell.
private struct LeafRuns: RunSink {
  var maker: RunMaker
  var headingLevel: Int?
  var runs: [Run] = []

  mutating func enter(_ span: Inline) -> Bool {
    append(maker.enter(span, within: RunContext()))
    return true
  }

  mutating func leave(_ span: Inline) { append(maker.leave(span)) }
  mutating func add(_ text: String, in context: RunContext) { append(maker.run(of: text, in: context)) }
  mutating func add(_ formula: Inline.Math, in context: RunContext) { append(maker.run(of: formula, in: context)) }
  mutating func addBreak(isHard: Bool) { runs.append(Run(isHard ? "\n" : " ")) }

  private mutating func append(_ run: Run?) {
    guard var run else { return }
    run.headingLevel = headingLevel
    runs.append(run)
  }
}

extension Run {
  fileprivate func adding(_ added: Style) -> Run {
    var run = self
    run.style.formUnion(added)
    return run
  }
}
