#if canImport(Darwin)
  import Darwin
#elseif canImport(Musl)
  import Musl
#elseif canImport(WASILibc)
  import WASILibc
#else
  import Glibc
#endif

/// Borrowed text. It is valid only within the call that lends it.
@usableFromInline package typealias Bytes = UnsafeBufferPointer<UInt8>

extension Bytes {
  /// A part that counts from zero. Unlike a subscript, this checks its bounds in every build.
  @inlinable @inline(__always) package func part(_ range: some RangeExpression<Int>) -> Bytes {
    let range = range.relative(to: self)
    precondition(range.lowerBound >= 0 && range.upperBound <= count)
    return Bytes(rebasing: self[range])
  }

  /// Without the bytes at its end that pass `test`.
  @inlinable @inline(__always) package func trimmingEnd(while test: (UInt8) -> Bool) -> Bytes {
    Bytes(rebasing: droppingLast(while: test))
  }

  /// The first index of `byte` from `start`; else `count`.
  @inlinable package func find(_ byte: UInt8, from start: Int = 0) -> Int {
    guard let baseAddress, start >= 0, start < count else { return count }
    guard let found = memchr(baseAddress + start, Int32(byte), count - start) else { return count }
    return UnsafeRawPointer(baseAddress).distance(to: found)
  }

  /// How often a rare byte stands in it.
  package func count(of byte: UInt8) -> Int {
    var found = 0
    var index = find(byte)
    while index < count {
      found += 1
      index = find(byte, from: index + 1)
    }
    return found
  }

  /// The first index from `start` whose byte is one of three, or is below `limit`; else `count`.
  @inlinable @inline(__always)
  package func find(_ first: UInt8, _ second: UInt8, _ third: UInt8, orBelow limit: UInt8 = 0, from start: Int = 0)
    -> Int
  {
    find(from: start) { lanes in
      lanes.are(first) .| lanes.are(second) .| lanes.are(third) .| lanes.are(below: limit)
    } orByByte: { byte in
      byte == first || byte == second || byte == third || byte < limit
    }
  }

  @inlinable package func findLineEnd(from start: Int) -> Int {
    find(.newline, .carriageReturn, .newline, from: start)
  }

  /// The first index from `start` whose byte is a control or is outside ASCII; else `count`.
  @inlinable @inline(__always) package func findUnprintable(from start: Int) -> Int {
    find(from: start) {
      .!$0.are(in: 0x20...0x7F)
    } orByByte: {
      $0 < 0x20 || $0 > 0x7F
    }
  }

  /// The first index from `start` whose byte passes a test, which is given in two forms; else `count`.
  ///
  /// Most text holds none of the bytes that a stage looks for, so this is where the stages spend their time.
  @inlinable @inline(__always)
  package func find(from start: Int, byLanes: (Lanes) -> Lanes.Mask, orByByte byByte: (UInt8) -> Bool) -> Int {
    guard start >= 0, start < count else { return count }
    guard count >= 16 else { return skipping(from: start) { !byByte($0) } }
    var index = start
    while index &+ 16 <= count {
      if let lane = byLanes(lanes(at: index)).first { return index &+ lane }
      index &+= 16
    }
    // The last lanes overlap those that were tested.
    let isTested = Lanes.positions.are(below: UInt8(truncatingIfNeeded: index &+ 16 &- count))
    return (byLanes(lanes(at: count &- 16)) .& .!isTested).first.map { count &- 16 &+ $0 } ?? count
  }

  @inlinable @inline(__always) func lanes(at index: Int) -> Lanes {
    UnsafeRawBufferPointer(self).loadUnaligned(fromByteOffset: index, as: Lanes.self)
  }

  @inlinable package func hasSameBytes(as other: Bytes) -> Bool {
    count == other.count && hasPrefix(other)
  }

  @inlinable package func hasPrefix(_ other: Bytes) -> Bool {
    guard let start = baseAddress, let otherStart = other.baseAddress else { return other.isEmpty }
    return other.count <= count && memcmp(start, otherStart, other.count) == 0
  }

  /// The C library has no call for this.
  @inlinable package func commonPrefixCount(with other: Bytes) -> Int {
    let limit = Swift.min(count, other.count)
    if hasPrefix(other.part(..<limit)) { return limit }
    var index = 0
    while index &+ 16 <= limit, (lanes(at: index) .!= other.lanes(at: index)).first == nil { index &+= 16 }
    while index < limit, self[index] == other[index] { index &+= 1 }
    return index
  }
}

extension Collection<UInt8> {
  /// Whether any of up to three bytes is in it.
  @inlinable @inline(__always)
  package func contains(anyOf characters: StaticString) -> Bool {
    let count = characters.utf8CodeUnitCount
    assert((1...3).contains(count))
    let bytes = characters.utf8Start
    let found = withContiguousStorageIfAvailable { $0.find(bytes[0], bytes[count / 2], bytes[count - 1]) < $0.count }
    return found ?? contains { $0.isAny(of: characters) }
  }
}
