import MDBytes
import StreamMarkdown

/// Turns blocks into runs, for a front that draws text itself.
///
/// A leaf gives its text. A container gives its children on lines of their own, with markers, and tabs between cells.
public struct RunBuilder: Sendable {
  /// Nil leaves code uncoloured.
  public var highlighter: (any Highlighter)? = BuiltInHighlighter()
  public var math = MathStyle.converted
  /// A run whose address this refuses has no ``Run/link``, or no ``Run/imageAddress``.
  public var addresses = AddressPolicy()
  /// The first that matches a block gives its runs.
  public var replacements: [BlockReplacement<[Run]>] = []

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
      var runs = leafRuns(of: block)
      for index in runs.indices { runs[index].sourceRange = block.range }
      source?.withBytes { SourceAligner.align(&runs, with: $0[block.range.clamped(to: $0.indices)], of: block) }
      return runs.map(finished)
    }
  }

  private func leafRuns(of block: Block) -> [Run] {
    var list = RunList(math: math)
    var outer = Run("")
    if case .heading(let level) = block.kind { outer.headingLevel = level }
    for inline in block.inlines { list.add(inline, within: outer) }
    var code: CodeRuns?
    if case .code(let info) = block.kind { code = CodeRuns(info, highlighter: highlighter) }
    for index in block.lines.indices {
      if index > 0 { list.add(Run("\n", style: code == nil ? .markup : .codeBlock)) }
      if code == nil { list.add(Run(block.lines[index].text, style: .markup)) }
      code?.forEachPiece(of: block.lines[index].text) { text, kind in
        var run = Run(String(bytes: text), style: .codeBlock)
        run.token = kind
        list.add(run)
      }
    }
    return list.runs
  }

  private func finished(_ run: Run) -> Run {
    var run = run
    run.text = Controls.shown(in: run.text, context: run.style.isDisjoint(with: [.code, .codeBlock]) ? .source : .code)
    if let image = run.imageAddress, !addresses.allowsImage(at: image) { run.imageAddress = nil }
    if let link = run.link, !addresses.allowsLink(to: link) { run.link = nil }
    return run
  }
}

private struct RunList: RunSink {
  let math: MathStyle
  var runs: [Run] = []

  mutating func enter(_ span: Inline) -> Bool {
    if case .image(let image) = span, image.content.isEmpty {
      var run = Run("image", style: .image, link: image.destination)
      run.imageAddress = image.destination
      add(run)
    }
    return true
  }

  mutating func leave(_ span: Inline) {}

  mutating func add(_ run: Run) {
    runs.append(run)
  }

  mutating func add(_ formula: Inline.Math, as run: Run) {
    var run = run
    run.text = (math == .converted ? MathNode(formula).map(UnicodeMath.line) : nil) ?? formula.tex
    run.tex = formula.tex
    runs.append(run)
  }

  mutating func addBreak(isHard: Bool) {
    runs.append(Run(isHard ? "\n" : " "))
  }
}

extension Run {
  fileprivate func adding(_ added: Style) -> Run {
    var run = self
    run.style.formUnion(added)
    return run
  }
}
