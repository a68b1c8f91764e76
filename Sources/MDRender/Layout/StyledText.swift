import Bytes

/// Text with its looks, before it is cut into rows. Its only control character is the newline of a hard break.
struct StyledText: Sendable {
  struct Span: Sendable {
    var end: Int
    var look: Look
    var link: String?
  }

  private static let usualSize = 256

  private(set) var bytes: [UInt8] = []
  private(set) var spans: [Span] = []

  var isEmpty: Bool { bytes.isEmpty }

  mutating func append(_ text: String, look: Look, link: String? = nil, context: Controls.Context = .prose) {
    if bytes.capacity == 0 {
      bytes.reserveCapacity(Self.usualSize)
      spans.reserveCapacity(8)
    }
    text.withBytes { Controls.append($0, in: context, to: &bytes) }
    endSpan(look: look, link: link)
  }

  mutating func appendBreak() {
    bytes.append(.newline)
    endSpan(look: spans.last?.look ?? .plain, link: spans.last?.link)
  }

  mutating func append(_ other: StyledText) {
    spans += other.spans.map { Span(end: $0.end + bytes.count, look: $0.look, link: $0.link) }
    bytes += other.bytes
  }

  /// Keeps its room, for the next leaf.
  mutating func removeAll() {
    bytes.removeAll(keepingCapacity: true)
    spans.removeAll(keepingCapacity: true)
  }

  mutating func removeFirst(_ count: Int) {
    guard count > 0 else { return }
    bytes.removeFirst(count)
    spans.removeFirst(indexOfSpan(at: count))
    for index in spans.indices { spans[index].end -= count }
  }

  /// The first span that ends after `offset`.
  func indexOfSpan(at offset: Int) -> Int {
    var (low, high) = (0, spans.count)
    while low < high {
      let middle = (low + high) / 2
      if spans[middle].end <= offset { low = middle + 1 } else { high = middle }
    }
    return low
  }

  private mutating func endSpan(look: Look, link: String?) {
    if let last = spans.last, last.look == look, last.link == link {
      spans[spans.count - 1].end = bytes.count
    } else {
      spans.append(Span(end: bytes.count, look: look, link: link))
    }
  }
}
