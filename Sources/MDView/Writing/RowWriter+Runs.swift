import MDBytes
import MDRender
import StreamMarkdown

/// What the next text of a leaf lies in.
struct OpenSpans: Sendable {
  /// The contexts of those that a draft has opened.
  var contexts: [RunContext] = []
  /// The breaks that wait for text, since one before a formula or at the end would leave an empty line.
  var breakCount = 0
  /// Whether the row in hand is a formula or an image, which no text may join.
  var endsRow = false

  var context: RunContext { contexts.last ?? RunContext() }
}

extension RowWriter: RunSink {
  mutating func open(span: Inline) {
    spans.contexts.append(spans.context.entering(span))
  }

  mutating func closeSpan() {
    spans.contexts.removeLast()
  }

  mutating func write(text: Bytes) {
    guard spans.contexts.isEmpty, !spans.endsRow else { return add(String(valid: text), in: spans.context) }
    add(Run(Controls.shown(in: text, context: .prose)))
  }

  /// Whether more text would change no row but the one in hand.
  @inline(__always) func growsInCurrentRow(ending tail: DraftTail) -> Bool {
    switch tail {
    case .text: current != nil && !spans.endsRow
    case .line: current != nil
    default: false
    }
  }

  mutating func write(_ inline: Inline) {
    guard let content = contentOfOwnRow(for: inline) else { return add(inline, within: spans.context) }
    endRow()
    startRow(as: content)
    add(inline)
    // It is held until the next text, so that it can still turn out to have been cut off.
    spans.endsRow = true
  }

  mutating func enter(_ span: Inline) -> Bool {
    if let run = maker.enter(span, within: spans.context) { add(run) }
    return true
  }

  mutating func leave(_ span: Inline) {
    if let run = maker.leave(span) { add(text: run) }
  }

  mutating func add(_ text: String, in context: RunContext) {
    add(text: maker.run(of: text, in: context))
  }

  mutating func add(_ formula: Inline.Math, in context: RunContext) {
    add(maker.run(of: formula, in: context))
  }

  mutating func addBreak(isHard: Bool) {
    if isHard { spans.breakCount += 1 } else { add(" ", in: RunContext()) }
  }

  private func contentOfOwnRow(for inline: Inline) -> Row.Content? {
    guard spans.contexts.isEmpty, case .paragraph = leaf?.content else { return nil }
    if case .math(let formula) = inline, formula.isDisplay { return .formula(formula) }
    guard case .image(let image) = inline, options.addresses.allowsImage(at: image.destination) else { return nil }
    return .image(address: image.destination)
  }

  /// The space after a formula or an image does not start the next row.
  private mutating func add(text run: consuming Run) {
    let isVerbatim = run.style.contains(.code) || run.link != nil
    if spans.endsRow, !isVerbatim { run.text = String(bytes: run.text.utf8.drop { $0 == .space }) }
    if !run.text.isEmpty { add(run) }
  }

  private mutating func add(_ run: consuming Run) {
    run.column = column
    if spans.endsRow { endRow() }
    if current == nil { startRow() }
    if spans.breakCount > 0 {
      var breaks = Run(String(repeating: .lineSeparator, count: spans.breakCount))
      breaks.column = column
      current?.body.append(breaks)
      spans.breakCount = 0
    }
    if run.standsForOneThing { current?.body.append(whole: run) } else { current?.body.append(run) }
  }
}
