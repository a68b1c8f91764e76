import MDBytes
import MDRender
import StreamMarkdown

/// What the next text of a leaf lies in.
struct OpenSpans: Sendable {
  /// The contexts of those that a draft has opened.
  var contexts: [RunContext] = []
  /// The links, images and marks, which say more than a context can.
  var inlines: [Inline] = []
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
    var run = Run(Controls.shown(in: text, context: .prose))
    run.column = column
    add(run)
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
    spans.inlines.append(span)
    if case .image(let image) = span, image.content.isEmpty {
      add(options.translate(.image), in: spans.context.entering(span))
    }
    return true
  }

  mutating func leave(_ span: Inline) {
    spans.inlines.removeLast()
    switch span {
    case .link(let link), .image(let link):
      // A refused address is still part of the answer.
      let isUsed = options.addresses.allowsLink(to: link.destination) || contentOfImage(span) != nil
      if !isUsed, !link.showsItsAddress { add(" (\(link.shortDestination))", in: RunContext()) }
    default: break
    }
  }

  mutating func add(_ text: String, in context: RunContext) {
    let isVerbatim = context.style.contains(.code) || context.link != nil
    var shown = Controls.shown(in: text, context: isVerbatim ? .inlineCode : .prose)
    if spans.endsRow, !isVerbatim { shown = String(bytes: shown.utf8.drop { $0 == .space }) }
    guard !shown.isEmpty else { return }
    add(run(shown, in: context))
  }

  mutating func add(_ formula: Inline.Math, in context: RunContext) {
    let text = (options.math == .converted ? MathNode(formula).map(UnicodeMath.line) : nil) ?? formula.tex
    var run = run(Controls.shown(in: text, context: .prose), in: context)
    run.tex = formula.tex
    if formula.isDisplay { run.style.insert(.display) }
    add(run)
  }

  mutating func addBreak(isHard: Bool) {
    if isHard { spans.breakCount += 1 } else { add(" ", in: RunContext()) }
  }

  private func contentOfOwnRow(for inline: Inline) -> Row.Content? {
    guard spans.contexts.isEmpty, case .paragraph = leaf?.content else { return nil }
    if case .math(let formula) = inline, formula.isDisplay { return .formula(formula) }
    return contentOfImage(inline)
  }

  private func contentOfImage(_ inline: Inline) -> Row.Content? {
    guard case .image(let image) = inline, options.addresses.allowsImage(at: image.destination) else { return nil }
    return .image(address: image.destination)
  }

  private func run(_ text: String, in context: RunContext) -> Run {
    var run = Run(text, style: context.style)
    run.column = column
    if let link = context.link, !link.isEmpty, options.addresses.allowsLink(to: link) { run.link = link }
    if let image = context.imageAddress, options.addresses.allowsImage(at: image) { run.imageAddress = image }
    for span in spans.inlines {
      switch span {
      case .link(let link), .image(let link):
        if !link.title.isEmpty { run.title = link.title.withVisibleControls }
        if link.isCitation { run.style.insert(.citation) }
      case .footnoteLabel: run.style.insert(.note)
      case .custom(let custom): run.custom = custom
      default: break
      }
    }
    return run
  }

  private mutating func add(_ run: Run) {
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
