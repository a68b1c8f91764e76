import MDBytes

/// Text with its looks. Its only control characters are the newline of a hard break and the tabs of code.
struct StyledText: Equatable, Sendable {
  /// An address, out of line since few spans have one.
  typealias Link = Boxed<String>

  struct Span: Equatable, Sendable {
    var end: Int
    let look: Look
    let link: Link?
    /// Whether its link goes on in another row.
    var isSplit = false

    func hasStyle(of other: Span) -> Bool { look == other.look && link == other.link && isSplit == other.isSplit }
  }

  private static let usualSpanCount = 8

  private(set) var bytes = ByteBuffer()
  private(set) var spans: [Span] = []

  var isEmpty: Bool { bytes.isEmpty }
  var count: Int { bytes.count }

  /// Adds a model's text, with its control characters as symbols.
  mutating func append(_ text: String, look: Look, context: Controls.Context = .prose) {
    text.withBytes { append($0, look: look, context: context) }
  }

  mutating func append(_ text: Bytes, look: Look, link: Link? = nil, context: Controls.Context) {
    Controls.append(text, in: context, to: &bytes)
    endSpan(look: look, link: link)
  }

  /// Adds a symbol of the layout's own.
  mutating func append(glyph: String, count: Int = 1, look: Look) {
    if count == 1 { bytes.append(glyph) } else { bytes.append(glyph, count: max(0, count)) }
    endSpan(look: look, link: nil)
  }

  mutating func appendSpaces(_ count: Int) {
    guard count > 0 else { return }
    bytes.append(.space, count: count)
    endSpan(look: .plain, link: nil)
  }

  mutating func appendBreak() {
    bytes.append(.newline)
    endSpan(look: spans.last?.look ?? .plain, link: spans.last?.link)
  }

  mutating func append(_ other: StyledText, range: Range<Int>) {
    other.forEachSpan(in: range) { text, span in
      bytes.append(text)
      endSpan(look: span.look, link: span.link)
      if span.isSplit { spans[spans.count - 1].isSplit = true }
    }
  }

  /// Marks the link, if there is one, that goes on after the end of a row.
  @inline(__always) mutating func splitLink(after line: LineBreaker.Line) {
    guard line.next < count else { return }
    let index = spans.partitionPoint { $0.end < line.range.upperBound }
    guard let link = spans[index].link else { return }
    let end = spans[index...].firstIndex { $0.link != link } ?? spans.count
    guard spans[end - 1].end > line.next else { return }
    let start = spans[..<index].lastIndex { $0.link != link }.map { $0 + 1 } ?? 0
    for index in start..<end { spans[index].isSplit = true }
  }

  /// Keeps its room, for the next leaf.
  mutating func removeAll() {
    bytes.removeAll()
    spans.empty()
  }

  mutating func removeFirst(_ count: Int) {
    guard count > 0 else { return }
    bytes.removeFirst(count)
    spans.removeFirst(spans.partitionPoint { $0.end <= count })
    for index in spans.indices { spans[index].end -= count }
  }

  @inline(__always) func forEachSpan(in range: Range<Int>, _ body: (Bytes, Span) -> Void) {
    var start = range.lowerBound
    var index = indexOfSpan(at: start)
    bytes.withBytes { text in
      while start < range.upperBound {
        let end = min(spans[index].end, range.upperBound)
        body(text.part(start..<end), spans[index])
        start = end
        index += 1
      }
    }
  }

  /// How many bytes at the start have the same text and the same looks in both.
  func commonPrefixCount(with other: StyledText) -> Int {
    let count = bytes.withBytes { other.bytes.withBytes($0.commonPrefixCount) }
    var styledAlike = 0
    for index in 0..<min(spans.count, other.spans.count) {
      guard spans[index].hasStyle(of: other.spans[index]) else { break }
      styledAlike = min(spans[index].end, other.spans[index].end)
      guard spans[index].end == other.spans[index].end else { break }
    }
    return min(count, styledAlike)
  }

  /// Most callers want the start of the text, or what has just been added.
  @inline(__always) private func indexOfSpan(at offset: Int) -> Int {
    guard offset > 0 else { return 0 }
    let isInLast = spans.count < 2 || spans[spans.count - 2].end <= offset
    return isInLast ? spans.count - 1 : spans.partitionPoint { $0.end <= offset }
  }

  @inline(__always) private mutating func endSpan(look: Look, link: Link?) {
    let last = spans.count - 1
    if last >= 0, spans[last].look == look, spans[last].link == link {
      spans[last].end = bytes.count
    } else if bytes.count > (last >= 0 ? spans[last].end : 0) {
      let continuesLink = link != nil && last >= 0 && spans[last].link == link
      if spans.isEmpty { spans.reserveCapacity(Self.usualSpanCount) }
      spans.append(Span(end: bytes.count, look: look, link: link, isSplit: continuesLink && spans[last].isSplit))
    }
  }
}
