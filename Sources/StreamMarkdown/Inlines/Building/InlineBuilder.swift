import MDBytes

/// Gathers a leaf's inlines, and the source range of each one that holds no other. It joins adjacent text.
struct InlineBuilder: Sendable {
  private(set) var inlines = OpenElements<Inline>()
  private(set) var ranges = OpenElements<Range<Int>>()
  /// The labels in the text that no definition has resolved.
  var openKeys: [String] = []
  var exceededLimit: Limits.Kind?
  /// The open spans, each with the inlines before it.
  private var outer: [(span: Span, inlines: OpenElements<Inline>)] = []

  /// - Parameter newRanges: One for each inline at the bottom of `inline`.
  mutating func add(_ inline: consuming Inline, at newRanges: some Collection<Range<Int>>) {
    guard case .text(let more) = inline, case .text(var text) = inlines.last, let range = newRanges.first else {
      inlines.append(inline)
      for range in newRanges { ranges.append(range) }
      return
    }
    // Emptying the case first leaves its text one owner, which can add to it in place.
    inlines.last = nil
    text += more
    inlines.last = .text(text)
    ranges.last = ranges.last.map { $0.lowerBound..<max($0.upperBound, range.upperBound) }
  }

  func isOpen(_ span: Span) -> Bool { outer.contains { $0.span == span } }

  mutating func open(_ span: Span) {
    outer.append((span, inlines))
    inlines = OpenElements()
  }

  mutating func closeSpan() {
    guard let (span, before) = outer.popLast() else { return }
    let content = inlines.take()
    inlines = before
    if !content.isEmpty { inlines.append(span.wrapping(content)) }
  }

  mutating func closeAllSpans() {
    while !outer.isEmpty { closeSpan() }
  }

  /// Adds what has been gathered to `content`, in place of its open inlines.
  consuming func append(to content: inout InlineContent, sealing isSealed: Bool) {
    if isSealed {
      content.inlines.sealed.append(contentsOf: inlines.take())
      content.ranges.sealed.append(contentsOf: ranges.take())
    }
    content.inlines.open = inlines
    content.ranges.open = ranges
  }
}
