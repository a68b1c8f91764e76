/// Bytes that are added a few at a time. An array spends several times as much on each addition.
@usableFromInline
package struct ByteBuffer: Equatable, Sendable {
  /// Longer than what it holds, so that most additions only overwrite.
  @usableFromInline var storage: [UInt8] = []
  @usableFromInline package var count = 0

  @inlinable package init() {}

  @inlinable package var isEmpty: Bool { count == 0 }
  @inlinable package var last: UInt8? { isEmpty ? nil : storage[count - 1] }

  @inlinable package static func == (left: ByteBuffer, right: ByteBuffer) -> Bool {
    left.count == right.count && left.withBytes { right.withBytes($0.hasSameBytes) }
  }

  @inlinable @inline(__always)
  package func withBytes<Result>(_ body: (Bytes) -> Result) -> Result {
    storage.withUnsafeBufferPointer { body(UnsafeBufferPointer(start: $0.baseAddress, count: count)) }
  }

  /// Lends room for `limit` more bytes to `write`, which returns how many it has used.
  @inlinable @inline(__always)
  package mutating func append(atMost limit: Int, _ write: (UnsafeMutableBufferPointer<UInt8>) -> Int) {
    if count + limit > storage.count { grow(by: limit) }
    let start = count
    count += storage.withUnsafeMutableBufferPointer {
      write(UnsafeMutableBufferPointer(rebasing: $0[start..<start + limit]))
    }
  }

  @inlinable @inline(__always) package mutating func append(_ bytes: Bytes) {
    append(atMost: bytes.count) { room in
      UnsafeMutableRawBufferPointer(room).copyMemory(from: UnsafeRawBufferPointer(bytes))
      return bytes.count
    }
  }

  @inlinable @inline(__always) package mutating func append(_ byte: UInt8, count: Int = 1) {
    append(atMost: count) { room in
      room.update(repeating: byte)
      return count
    }
  }

  @inlinable @inline(__always) package mutating func append(text: StaticString) {
    append(Bytes(start: text.utf8Start, count: text.utf8CodeUnitCount))
  }

  @inlinable package mutating func append(_ other: ByteBuffer) {
    other.withBytes { append($0) }
  }

  @inlinable package mutating func append(_ text: String) {
    text.withBytes { append($0) }
  }

  package mutating func append(_ text: String, count times: Int) {
    text.withBytes { text in
      append(atMost: text.count * times) { room in
        var filled = times > 0 ? room.update(fromContentsOf: text) : 0
        while filled < room.count {
          filled = room[filled...].update(fromContentsOf: room[..<min(filled, room.count - filled)])
        }
        return room.count
      }
    }
  }

  package mutating func removeFirst(_ removed: Int) {
    storage.withUnsafeMutableBytes { $0.copyMemory(from: UnsafeRawBufferPointer(rebasing: $0[removed..<count])) }
    count -= removed
  }

  /// Keeps its room.
  @inlinable package mutating func removeAll(from start: Int = 0) {
    count = Swift.min(start, count)
  }

  /// Empties the buffer, and returns what it held.
  @inlinable package mutating func takeString() -> String {
    guard !isEmpty else { return "" }
    defer { removeAll() }
    return withBytes { String(bytes: $0) }
  }

  @usableFromInline mutating func grow(by added: Int) {
    let size = max(count + added, count * 2, 128)
    storage = withBytes { held in
      Array(unsafeUninitializedCapacity: size) { room, filled in
        let raw = UnsafeMutableRawBufferPointer(room)
        raw.initializeMemory(as: UInt8.self, repeating: 0)
        raw.copyMemory(from: UnsafeRawBufferPointer(held))
        filled = size
      }
    }
  }
}
