import MDBytes
import StreamMarkdown

/// Text that grows at its end. Its copies share all but the last chunk, so keeping one makes no addition dearer.
package struct ChunkedText: Sendable {
  private static let chunkSize = 1024

  /// In UTF-8, with what has been released.
  package private(set) var count = 0
  private var chunks = SharedList<String>()
  private var tail = ByteBuffer()

  package init(_ text: String = "") {
    append(text)
  }

  /// - Complexity: O(its length).
  package var string: String { suffix(from: 0) }

  /// All of it, or at least its first kilobyte.
  package var start: String { chunks.first ?? tailText }

  private var tailText: String { tail.withBytes { String(bytes: $0) } }

  package mutating func append(_ text: String) {
    text.withBytes { append($0, of: text) }
  }

  /// For a caller that has the text's bytes at hand.
  package mutating func append(_ bytes: Bytes, of text: String) {
    count += bytes.count
    guard tail.count + bytes.count >= Self.chunkSize else { return tail.append(bytes) }
    chunks.appendSealed(tail.takeString() + text)
  }

  /// What has been added since it had this count, and has not been released.
  package func suffix(from offset: Int) -> String {
    var first = chunks.endIndex
    var start = count - tail.count
    while start > offset, first > chunks.startIndex {
      first -= 1
      start -= chunks[first].utf8.count
    }
    var text = ""
    text.reserveCapacity(count - start)
    for index in first..<chunks.endIndex { text += chunks[index] }
    text += tailText
    return start < offset ? text.withBytes { String(bytes: $0.part((offset - start)...)) } : text
  }

  /// Lets go of all the text so far.
  package mutating func release() {
    if !chunks.isEmpty { chunks.release(before: chunks.endIndex) }
    tail.removeAll()
  }
}

extension ChunkedText: Equatable {
  /// - Complexity: O(1) for copies, and for texts of different lengths.
  package static func == (left: ChunkedText, right: ChunkedText) -> Bool {
    guard left.count == right.count else { return false }
    return (left.tailText == right.tailText && left.chunks == right.chunks) || left.string == right.string
  }
}
