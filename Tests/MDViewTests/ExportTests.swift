import MDRender
import MDView
import StreamMarkdown
import TestSupport
import Testing

@Suite struct ExportTests {
  /// The selection runs from `first` through `last`, in the text that a storage would hold.
  private func export(_ markdown: String, from first: String, through last: String, as form: Presentation.ExportForm)
    throws -> String
  {
    var presentation = Presentation()
    var front = Front()
    front.apply(presentation.update(to: MarkdownStream(parsing: markdown)))
    let units = Array(front.text.utf16)
    let start = try #require(units.firstRange(of: first.utf16)).lowerBound
    return presentation.export(start..<(try #require(units[start...].firstRange(of: last.utf16)).upperBound), as: form)
  }

  @Test(arguments: [
    ("Some **bold text** and [a link](/u)", "text", "a li", "**text** and [a li](/u)"),
    ("1. one\n2. two\n   - three", "ne", "th", "1. ne\n2. two\n   - th\n"), ("So $x^2$ holds", "So", "x", "So $x^2$"),
    ("```py\na\nbc\nd\n```", "c", "d", "```py\nc\nd\n```\n"),
    ("snake_case costs $5", "snake", "5", "snake_case costs $5\n"),
    ("|h|i|\n|-|-:|\n|a|b|\n|c|d|", "b", "c", "| h | i |\n| --- | --: |\n|  | b |\n| c |  |\n"),
    ("> [!NOTE]\n> a\n\n# b", "a", "b", "> [!NOTE]\n> a\n\n# b\n"), ("a \\*b\\* c", "*", "b*", "\\*b\\*"),
  ])
  func markdownIsBalancedAndPlain(source: String, first: String, last: String, expected: String) throws {
    #expect(try export(source, from: first, through: last, as: .markdown) == expected)
  }

  @Test func otherForms() throws {
    let text = "1. **a**\n   - b<br>c\n\n|h|i|\n|-|-|\n|=1+1|-5|\n|\"q|x<br>y|\n\n- z\n\n  ```\n  \tw\n  v\n  ```"
    #expect(try export(text, from: "a", through: "i", as: .plainText) == "1. a\n  ◦ b\n    c\n\nh\ti")
    #expect(try export(text, from: "h", through: "z", as: .tsv) == "h\ti\n'=1+1\t-5\n\"\"\"q\"\tx y\n")
    #expect(try export(text, from: "\tw", through: "v", as: .plainText) == "\tw\nv")
    #expect(try export("a **<u>b** c", from: "<", through: "b", as: .html) == "<p><strong>&lt;u&gt;b</strong></p>\n")
  }

  /// Each character but spaces and markers, with its attributes and the kind of its block.
  private func meaning(of units: some Collection<Front.Unit>, withBlocks: Bool) -> [String] {
    let text = units.filter { !$0.attributes.style.contains(.marker) && $0.format.role != .title }
    return text.filter { Unicode.Scalar($0.value)?.properties.isWhitespace != true }.map { unit in
      let run = unit.attributes
      let block = [unit.format.headingLevel ?? 0, unit.format.listDepth, unit.format.quoteDepth, run.column ?? -1]
      let character = Unicode.Scalar(unit.value).map(String.init) ?? "\(unit.value)"
      let style = run.style.subtracting(.citation).rawValue
      return
        "\(character) \(style) \(run.link ?? "") \(run.tex?.filter { !$0.isWhitespace } ?? "") \(withBlocks ? block : [])"
    }
  }

  private func fault(in text: String, seed: Int) -> String? {
    var presentation = Presentation()
    var front = Front()
    front.apply(presentation.update(to: MarkdownStream(parsing: text)))
    var generator = SeededGenerator(seed: seed)
    // A cut within a formula, a mark or a character takes it whole.
    let boundaries = Set(front.text.indices.map { $0.utf16Offset(in: front.text) })
    let cuts = front.storage.indices.filter {
      let unit = front.storage[$0]
      return boundaries.contains($0) && unit.attributes.style.isDisjoint(with: [.math, .footnote])
        && unit.format.role != .title
    }
    // A formula that was never closed may hold delimiters, or end in half an escape, and then no pair can enclose it.
    let formulas = front.storage.compactMap(\.attributes.tex)
    let isInexpressible = formulas.contains { $0.hasSuffix("\\") || ["\\(", "\\[", "$$"].contains(where: $0.contains) }
    guard !cuts.isEmpty, !isInexpressible else { return nil }
    let ends = [generator.pick(cuts), generator.pick(cuts)].sorted()
    for range in [presentation.wholeRange, ends[0]..<ends[1]] {
      let markdown = presentation.export(range, as: .markdown)
      var copy = Presentation()
      var pasted = Front()
      pasted.apply(copy.update(to: MarkdownStream(parsing: markdown)))
      let isWhole = range == presentation.wholeRange
      let wanted = meaning(of: front.storage[range], withBlocks: isWhole)
      // A table that is cut gets its header back.
      let startsInTable = front.storage[range].first?.format.role == .tableRow
      let found = meaning(of: pasted.storage, withBlocks: isWhole).suffix(startsInTable ? wanted.count : .max)
      guard found.elementsEqual(wanted) else { return "\(range) as \(markdown.debugDescription)" }
    }
    return nil
  }

  @Test func anExportedSelectionParsesToTheSameRuns() throws {
    #expect(AwkwardMarkdown.firstFault(among: 400, madeBy: AwkwardMarkdown.jumble, fault) == nil)
    #expect(AwkwardMarkdown.firstFault(among: 100, fault) == nil)
    for (seed, path) in Project.files(in: "Corpus").filter({ $0.hasSuffix(".md") }).enumerated() {
      let fault = fault(in: String(decoding: try Project.bytes(at: path), as: UTF8.self), seed: seed)
      #expect(fault == nil, "\(path)")
    }
  }
}
