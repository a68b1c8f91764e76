import MDBytes

/// Text with its looks, before it is cut into rows. Its only control character is the newline of a hard break.
struct StyledText: Sendable {
  struct Span: Sendable {
    var end: Int
    var look: Look
    var link: String?
  }

  /// A preview copies the buffer with all its room, so a large one is not kept.
  private static let keptSize = 1024

  private(set) var bytes = ByteBuffer()
  private(set) var spans: [Span] = []

  var isEmpty: Bool { bytes.isEmpty }
  var count: Int { bytes.count }

  mutating func append(_ text: String, look: Look, link: String? = nil, context: Controls.Context = .prose) {

    text.withBytes { Controls.append($0, in: context, to: &bytes) }
    endSpan(look: look, link: link)
  }

  mutating func appendBreak() {
    bytes.append(.newline)
    endSpan(look: spans.last?.look ?? .plain, link: spans.last?.link)
  }

  mutating func append(_ other: StyledText) {
    spans += other.spans.map { Span(end: $0.end + bytes.count, look: $0.look, link: $0.link) }
    other.bytes.withBytes { bytes.append($0) }
  }

  /// Keeps its room, for the next leaf.
  mutating func removeAll() {
    if bytes.count > Self.keptSize { bytes = ByteBuffer() } else { bytes.removeAll() }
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
    if !spans.isEmpty, spans[spans.count - 1].look == look, spans[spans.count - 1].link == link {
      spans[spans.count - 1].end = bytes.count
    } else {
      spans.append(Span(end: bytes.count, look: look, link: link))
    }
  }
}
