import MDBytes
import StreamMarkdown

/// Holds the text of a paragraph, heading or cell until it fills a row or ends.
struct ProseLayout: Sendable {
  enum Kind: Equatable {
    case paragraph
    /// Of this level, or nil if it is too long to look like one.
    case heading(level: Int?)
    /// A cell, raw HTML or a host's runs.
    case other
  }

  /// A long paragraph's rows leave as they fill, so that what is held stays small.
  private static let heldTextLimit = 512

  var kind = Kind.other
  var collector: TextCollector
  /// The spans that a draft has opened, each with the context of its content.
  private var spans: [(inline: Inline, context: RunContext)] = []
  /// Whether a display formula has just ended its row, so that a break or a space after it would be one too many.
  private var followsFormula = false

  init(style: TextStyle) {
    collector = TextCollector(style: style)
  }

  mutating func write(_ inline: Inline, to page: inout Page) {
    if case .math(let formula) = inline, formula.isDisplay, kind == .paragraph, spans.isEmpty {
      return write(display: formula, to: &page)
    }
    guard let rest = followsFormula ? Self.withoutLeadingSpace(inline) : inline else { return }
    leaveFormula(on: &page)
    collector.add(rest, within: spans.last?.context ?? RunContext())
    if collector.text.count > Self.heldTextLimit, page.width != nil || inline == .lineBreak { addFullRows(to: &page) }
  }

  mutating func write(text: Bytes, to page: inout Page) {
    guard !followsFormula else { return write(.text(String(bytes: text)), to: &page) }
    guard !spans.isEmpty else { return collector.text.append(text, look: collector.base, context: .prose) }
    collector.add(text, in: spans[spans.count - 1].context)
    if collector.text.count > Self.heldTextLimit, page.width != nil { addFullRows(to: &page) }
  }

  mutating func open(span: Inline, on page: inout Page) {
    leaveFormula(on: &page)
    _ = collector.enter(span)
    spans.append((span, (spans.last?.context ?? RunContext()).entering(span)))
  }

  mutating func closeSpan() {
    collector.leave(spans.removeLast().inline)
  }

  /// Whether a draft's frame has nothing to add to the text that it holds.
  func isEnded(by tail: DraftTail) -> Bool {
    if case .inline = tail { false } else { spans.isEmpty || !collector.style.isPlain }
  }

  /// A copy with what a draft has left for the end of its frame.
  func ended(by tail: DraftTail, on page: inout Page) -> ProseLayout {
    var copy = self
    if case .inline(let inline) = tail { copy.write(inline, to: &page) }
    for span in spans.reversed() { copy.collector.leave(span.inline) }
    return copy
  }

  /// Passes on the rows of a paragraph that more text could not change.
  mutating func addFullRows(to page: inout Page) {
    let mayFillRow =
      collector.text.count > page.textWidth ?? 0 || collector.text.bytes.withBytes { $0.contains(anyOf: "\n") }
    if kind == .paragraph, mayFillRow { page.addFullRows(from: &collector.text) }
  }

  /// Draws the text that it holds as the end of its block. Returns the row that it took, if more may join that.
  @discardableResult
  func draw(on page: inout Page) -> OpenRow? {
    guard let widest = page.addRows(of: collector.text) else { return nil }
    if let underline {
      let width = min(widest.width, page.textWidth ?? widest.width)
      page.addRule(underline, width: width, look: Look(collector.base.color))
      return nil
    }
    let isOnlyRow = widest.range == 0..<collector.text.count
    guard kind != .other, isOnlyRow, let width = page.textWidth else { return nil }
    return .prose(count: widest.range.count, room: width - widest.width)
  }

  /// What the rule under a heading is drawn with, if it has one.
  private var underline: String? {
    switch kind {
    case .heading(level: 1): collector.style.glyphs.heavyLine
    case .heading(level: 2): collector.style.glyphs.line
    // With no bold, only a line tells a lesser heading from text.
    case .heading(level: .some) where collector.style.isPlain: collector.style.glyphs.dottedLine
    default: nil
    }
  }

  /// The width of the text after its first `count` bytes, if wrapping would simply add that to a row with this room.
  @inline(__always) func widthOfAddition(after count: Int, room: Int) -> Int? {
    guard !followsFormula, collector.text.count > count, room > 0 else { return nil }
    return collector.text.bytes.withBytes { text in
      guard Grapheme.starts(at: count, in: text) else { return nil }
      let line = LineBreaker.fill(text, from: count, limit: room, isWary: !collector.style.isPlain)
      return line.range.upperBound == text.count && line.width <= room ? line.width : nil
    }
  }

  /// Makes it ready for the next block.
  mutating func clear() {
    collector.text.removeAll()
    kind = .other
    followsFormula = false
  }

  private static func withoutLeadingSpace(_ inline: Inline) -> Inline? {
    switch inline {
    case .text(let text): text.utf8.allSatisfy { $0 == .space } ? nil : .text(String(text.drop { $0 == " " }))
    case .lineBreak, .softBreak: nil
    default: inline
    }
  }

  private mutating func leaveFormula(on page: inout Page) {
    if followsFormula { page.requestGap() }
    followsFormula = false
  }

  private mutating func write(display formula: Inline.Math, to page: inout Page) {
    if !collector.text.isEmpty || followsFormula {
      page.addRows(of: collector.text)
      collector.text.removeAll()
      page.requestGap()
    }
    FormulaLayout.write(formula, base: collector.base, style: collector.style, to: &page)
    followsFormula = true
  }
}
