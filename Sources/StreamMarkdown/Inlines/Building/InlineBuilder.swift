import MDBytes

/// Gathers a leaf's inlines, and the source range of each one that holds no other. It joins adjacent text.
struct InlineBuilder: Sendable {
  /// It starts as what the leaf has sealed. The new inlines are open.
  var content: InlineContent
  /// The labels in the text that no definition has resolved.
  var openKeys: [String] = []
  var exceededLimit: Limits.Kind?
  /// The open spans, each with the inlines before it.
  var outer: [(span: Span, inlines: SharedList<Inline>)] = []

  /// - Parameter ranges: One for each inline at the bottom of `inline`.
  mutating func add(_ inline: consuming Inline, at ranges: some Collection<Range<Int>>) {
    let isLastOpen = content.inlines.sealedEndIndex < content.inlines.endIndex
    if isLastOpen, case .text = content.inlines.tip, case .text(let more) = inline, let range = ranges.first {
      return content.appendText(more, upTo: range.upperBound)
    }
    content.inlines.append(open: inline)
    for range in ranges { content.ranges.append(open: range) }
  }

  func isOpen(_ span: Span) -> Bool { outer.contains { $0.span == span } }

  mutating func open(_ span: Span) {
    outer.append((span, content.inlines))
    content.inlines = SharedList()
  }

  mutating func closeSpan() {
    guard let (span, before) = outer.popLast() else { return }
    let children = content.inlines.indices.map { content.inlines[$0] }
    content.inlines = before
    if !children.isEmpty { content.inlines.append(open: span.wrapping(children)) }
  }

  mutating func closeAllSpans() {
    while !outer.isEmpty { closeSpan() }
  }
}
