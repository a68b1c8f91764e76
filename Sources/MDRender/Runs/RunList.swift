import MDBytes
import StreamMarkdown

/// Collects the runs of one leaf, each with its range in the source.
struct RunList: RunSink {
  private(set) var runs: [Run] = []
  private let math: MathStyle
  private let block: Block
  /// The stream's text. Without it, each run has its leaf's range.
  private let source: String?
  private var ranges = SharedList<Range<Int>>().makeIterator()

  init(of block: Block, source: String?, math: MathStyle, highlighter: (any Highlighter)?) {
    self.block = block
    self.source = source
    self.math = math
    if !block.lines.isEmpty { addLines(highlighter: highlighter) }
    ranges = block.text.ranges.makeIterator()
    for inline in block.inlines { add(inline) }
  }

  mutating func enter(_ span: Inline) -> Bool {
    if case .image(let image) = span, image.content.isEmpty {
      append("image", in: RunContext().entering(span), at: nil)
    }
    return true
  }

  mutating func leave(_ span: Inline) {
    if case .custom(let custom) = span { runs[runs.count - 1].custom = custom }
  }

  mutating func add(_ text: String, in context: RunContext) {
    append(text, in: context, at: ranges.next().map { narrowed($0, to: text) })
  }

  mutating func add(_ formula: Inline.Math, in context: RunContext) {
    let text = (math == .converted ? MathNode(formula).map(UnicodeMath.line) : nil) ?? formula.tex
    append(text, in: context, at: ranges.next().map { narrowed($0, to: formula.tex) })
    runs[runs.count - 1].tex = formula.tex
  }

  mutating func addBreak(isHard: Bool) {
    append(isHard ? "\n" : " ", in: RunContext(), at: ranges.next().map { narrowed($0, to: "\n") })
    runs[runs.count - 1].headingLevel = nil
  }

  private mutating func addLines(highlighter: (any Highlighter)?) {
    var code: CodeRuns?
    if case .code(let info) = block.kind { code = CodeRuns(info, highlighter: highlighter) }
    let context = RunContext(style: code == nil ? .markup : .codeBlock)
    let ends = endsOfLines()
    for (index, line) in block.lines.enumerated() {
      if index > 0 { append("\n", in: context, at: ends[index - 1]..<ends[index - 1] + 1) }
      // Each line is the end of one in the source.
      var start = ends[index] - line.text.utf8.count
      if code == nil { append(line.text, in: context, at: start..<ends[index]) }
      code?.forEachPiece(of: line.text) { text, token in
        append(String(bytes: text), in: context, at: start..<start + text.count)
        runs[runs.count - 1].token = token?.kind
        start += text.count
      }
    }
  }

  /// Where each of the block's lines ends in the source.
  private func endsOfLines() -> [Int] {
    (source ?? "").withBytes { source in
      var start = min(block.range.lowerBound, source.count)
      func passLine() -> Int {
        let end = source.findLineEnd(from: start)
        start = end + (source.has("\r\n", at: end) ? 2 : 1)
        return end
      }
      let first = source.part(start..<source.findLineEnd(from: start))
      let isFenced = block.kind != .html && !(block.lines.first?.text ?? "").withBytes(first.hasSameBytes)
      if isFenced, first.has("```", at: 0) || first.has("~~~", at: 0) { _ = passLine() }
      return block.lines.map { _ in passLine() }
    }
  }

  /// The range of code, a formula or a mark includes its delimiters, and a run's does not.
  private func narrowed(_ range: Range<Int>, to text: String) -> Range<Int> {
    guard let source, range.count > text.utf8.count else { return range }
    return source.withBytes { source in
      let written = source[range.clamped(to: source.indices)]
      let start = written.indices.dropLast(text.utf8.count - 1).first { written[$0...].starts(with: text.utf8) }
      return start.map { $0..<$0 + text.utf8.count } ?? range
    }
  }

  private mutating func append(_ text: String, in context: RunContext, at range: Range<Int>?) {
    var run = Run(text, style: context.style, link: context.link)
    run.imageAddress = context.imageAddress
    if case .heading(let level) = block.kind { run.headingLevel = level }
    run.sourceRange = source == nil ? block.range : range ?? block.range
    runs.append(run)
  }
}
