import MDBytes

/// Cuts text at every multiple of a size. Half a character waits for its other half.
struct Chunker {
  let size: Int
  private var offset = 0

  init(size: Int) {
    self.size = size
  }

  /// Calls `deliver` with each delta, and with how many bytes after it have also arrived.
  mutating func cut(_ text: String, deliver: (String, _ heldCount: Int) -> Void) {
    let bytes = text.withBytes(Array.init)
    var start = 0
    var cut = 0
    while cut < bytes.count {
      cut = min(bytes.count, cut + size - (offset + cut) % size)
      var end = cut
      while end < bytes.count, UTF8.isContinuation(bytes[end]) { end -= 1 }
      deliver(bytes.withUnsafeBufferPointer { String(valid: $0.part(start..<end)) }, cut - end)
      start = end
    }
    offset += bytes.count
  }
}
