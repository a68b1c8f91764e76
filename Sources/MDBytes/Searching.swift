extension UnsafeBufferPointer<UInt8> {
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

  @inlinable @inline(__always) package func find(_ byte: UInt8, from start: Int = 0) -> Int {
    find(byte, byte, byte, from: start)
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

  @inlinable package func hasSameBytes(as other: Self) -> Bool {
    count == other.count && commonPrefixCount(with: other) == count
  }

  @inlinable package func commonPrefixCount(with other: Self) -> Int {
    let (left, right, limit) = (
      UnsafeRawBufferPointer(self), UnsafeRawBufferPointer(other), Swift.min(count, other.count)
    )
    var index = 0
    while index &+ 8 <= limit,
      left.loadUnaligned(fromByteOffset: index, as: UInt64.self)
        == right.loadUnaligned(fromByteOffset: index, as: UInt64.self)
    {
      index &+= 8
    }
    while index < limit, self[index] == other[index] { index &+= 1 }
    return index
  }
}

extension Collection<UInt8> {
  /// Whether any of up to three bytes is in it.
  @inlinable @inline(__always)
  package func holds(_ first: Unicode.Scalar, or second: Unicode.Scalar? = nil, or third: Unicode.Scalar? = nil) -> Bool
  {
    let (one, two, three) = (UInt8(first.value), UInt8((second ?? first).value), UInt8((third ?? first).value))
    return withContiguousStorageIfAvailable { $0.find(one, two, three) < $0.count }
      ?? contains { $0 == one || $0 == two || $0 == three }
  }
}
