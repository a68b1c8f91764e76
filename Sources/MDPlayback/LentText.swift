import MDBytes

/// Text that a host reads through a pointer, until the next text takes its place.
package struct LentText {
  /// The memory of a longer text does not serve again.
  private static let keptSize = 4096

  /// It ends in a zero byte.
  private var bytes = ByteBuffer("\0")

  package init() {}

  /// It stays valid for as long as this holds the text.
  package var start: UnsafePointer<CChar>? {
    bytes.withBytes { UnsafeRawPointer($0.baseAddress)?.assumingMemoryBound(to: CChar.self) }
  }

  package var count: Int { bytes.count - 1 }

  package mutating func lend(_ text: String) -> UnsafePointer<CChar>? {
    bytes = ByteBuffer(text + "\0")
    return start
  }

  /// Takes the text without copying it, and leaves an empty buffer in its place.
  package mutating func exchange(for text: inout ByteBuffer) {
    text.append(0)
    swap(&bytes, &text)
    if text.count > Self.keptSize { text = ByteBuffer() } else { text.removeAll() }
  }
}
