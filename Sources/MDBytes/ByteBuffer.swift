/// Bytes that are added a few at a time. An array spends several times as much on each addition.
///
/// It is a value: its storage is changed only while one buffer has it.
@usableFromInline
package struct ByteBuffer: Equatable, @unchecked Sendable {
  /// The header is how many bytes it has room for.
  @usableFromInline final class Storage: ManagedBuffer<Int, UInt8> {}

  /// With its header, this fills one of the small sizes that `malloc` keeps at hand.
  private static let leastRoom = 96

  @usableFromInline var storage: Storage?
  @usableFromInline package var count = 0

  @inlinable package init() {}

  /// With no room to spare.
  package init(_ bytes: Bytes) {
    guard !bytes.isEmpty else { return }
    storage = Self.storage(holding: bytes, room: bytes.count)
    count = bytes.count
  }

  package init(_ text: String) {
    append(text)
  }

  @inlinable @inline(__always) var start: UnsafeMutablePointer<UInt8>? {
    storage?.withUnsafeMutablePointerToElements { $0 }
  }

  @inlinable @inline(__always) var room: Int { storage?.withUnsafeMutablePointerToHeader { $0.pointee } ?? 0 }

  @inlinable package static func == (left: ByteBuffer, right: ByteBuffer) -> Bool {
    left.count == right.count && left.withBytes { right.withBytes($0.hasSameBytes) }
  }

  @inlinable @inline(__always)
  package func withBytes<Result>(_ body: (Bytes) -> Result) -> Result {
    defer { withExtendedLifetime(storage) {} }
    return body(Bytes(start: start, count: count))
  }

  /// Lends room for `limit` more bytes to `write`, which returns how many it has used.
  @inlinable @inline(__always)
  package mutating func append(atMost limit: Int, _ write: (UnsafeMutableBufferPointer<UInt8>) -> Int) {
    if !isKnownUniquelyReferenced(&storage) || limit > room &- count { makeRoom(for: limit) }
    count &+= write(UnsafeMutableBufferPointer(start: start.unsafelyUnwrapped + count, count: limit))
  }

  @inlinable @inline(__always) package mutating func append(_ bytes: Bytes) {
    guard let source = bytes.baseAddress, !bytes.isEmpty else { return }
    append(atMost: bytes.count) { room in
      room.baseAddress.unsafelyUnwrapped.initialize(from: source, count: bytes.count)
      return bytes.count
    }
  }

  @inlinable @inline(__always) package mutating func append(_ byte: UInt8, count: Int = 1) {
    append(atMost: count) { room in
      room.initialize(repeating: byte)
      return count
    }
  }

  @inlinable @inline(__always) package mutating func append(text: StaticString) {
    append(Bytes(start: text.utf8Start, count: text.utf8CodeUnitCount))
  }

  @inlinable @inline(__always) package mutating func append(_ other: ByteBuffer) {
    other.withBytes { append($0) }
  }

  @inlinable package mutating func append(contentsOf bytes: some Collection<UInt8>) {
    if bytes.withContiguousStorageIfAvailable({ append($0) }) != nil { return }
    for byte in bytes { append(byte) }
  }

  @inlinable package mutating func append(_ text: String) {
    text.withBytes { append($0) }
  }

  package mutating func append(_ text: String, count times: Int) {
    text.withBytes { text in
      append(atMost: text.count * times) { room in
        var filled = times > 0 ? room.initialize(fromContentsOf: text) : 0
        while filled < room.count {
          filled = room[filled...].initialize(fromContentsOf: room[..<Swift.min(filled, room.count - filled)])
        }
        return room.count
      }
    }
  }

  /// - Complexity: O(what follows `index`).
  package mutating func insert(_ text: String, at index: Int) {
    precondition((0...count).contains(index))
    let movedCount = count - index
    append(text)
    text.withBytes { text in
      guard let place = start?.advanced(by: index), let source = text.baseAddress, !text.isEmpty else { return }
      (place + text.count).update(from: place, count: movedCount)
      place.update(from: source, count: text.count)
    }
  }

  package mutating func removeFirst(_ removed: Int) {
    precondition((0...count).contains(removed))
    guard removed < count else { return removeAll() }
    if !isKnownUniquelyReferenced(&storage) { makeRoom(for: 0) }
    count -= removed
    if let start { start.update(from: start + removed, count: count) }
  }

  /// Keeps its room.
  @inlinable package mutating func removeAll(from start: Int = 0) {
    count = Swift.max(0, Swift.min(start, count))
  }

  /// Empties the buffer, and returns what it held.
  @inlinable package mutating func takeString() -> String {
    guard !isEmpty else { return "" }
    defer { removeAll() }
    return withBytes { String(bytes: $0) }
  }

  /// Moves to a storage of its own.
  @usableFromInline mutating func makeRoom(for added: Int) {
    storage = withBytes { Self.storage(holding: $0, room: Swift.max(count + added, count * 2, Self.leastRoom)) }
  }

  private static func storage(holding bytes: Bytes, room: Int) -> Storage {
    let storage = Storage.create(minimumCapacity: room) { _ in room }
    if let source = bytes.baseAddress {
      storage.withUnsafeMutablePointerToElements { $0.initialize(from: source, count: bytes.count) }
    }
    return unsafeDowncast(storage, to: Storage.self)
  }
}

extension ByteBuffer: RandomAccessCollection {
  @inlinable package var startIndex: Int { 0 }
  @inlinable package var endIndex: Int { count }

  @inlinable @inline(__always) package subscript(index: Int) -> UInt8 {
    precondition(UInt(bitPattern: index) < UInt(bitPattern: count), "Index out of range")
    return withBytes { $0[index] }
  }

  // Embedded Swift has no untyped errors, and reads such a collection byte by byte.
  #if !hasFeature(Embedded)
    @inlinable package func withContiguousStorageIfAvailable<Value>(_ body: (Bytes) throws -> Value) rethrows -> Value?
    {
      try withExtendedLifetime(storage) { try body(Bytes(start: start, count: count)) }
    }
  #endif
}
