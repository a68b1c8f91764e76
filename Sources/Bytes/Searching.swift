extension UnsafeBufferPointer<UInt8> {
  /// The first index from `start` whose byte is one of three, or is below `limit`; else `count`.
  ///
  /// It tests eight bytes at a time, since most text holds none of the bytes that a stage looks for.
  @inlinable @inline(__always)
  package func find(_ first: UInt8, _ second: UInt8, _ third: UInt8, orBelow limit: UInt8 = 0, from start: Int = 0)
    -> Int
  {
    let ones: UInt64 = 0x0101_0101_0101_0101
    @inline(__always) func below(_ word: UInt64, _ limit: UInt8) -> UInt64 { (word &- ones &* UInt64(limit)) & ~word }
    guard start >= 0, start < count else { return count }
    guard count >= 8 else { return skipping(from: start) { $0 != first && $0 != second && $0 != third && $0 >= limit } }
    var index = start
    while index < count {
      let word = word(at: index)
      let matches =
        (below(word ^ ones &* UInt64(first), 1) | below(word ^ ones &* UInt64(second), 1)
          | below(word ^ ones &* UInt64(third), 1) | (limit == 0 ? 0 : below(word, limit))) & ones << 7
      if matches != 0 { return Swift.min(count, index &+ matches.trailingZeroBitCount >> 3) }
      index &+= 8
    }
    return count
  }

  /// The eight bytes from `index`, with zeros past the end. There must be eight in all.
  @inlinable @inline(__always) func word(at index: Int) -> UInt64 {
    let start = Swift.min(index, count &- 8)
    return UnsafeRawBufferPointer(self).loadUnaligned(fromByteOffset: start, as: UInt64.self).littleEndian
      &>> UInt64(truncatingIfNeeded: (index &- start) &* 8)
  }

  @inlinable @inline(__always) package func find(_ byte: UInt8, from start: Int = 0) -> Int {
    find(byte, byte, byte, from: start)
  }

  @inlinable package func findLineEnd(from start: Int) -> Int {
    find(.newline, .carriageReturn, .newline, from: start)
  }

  /// The first index from `start` whose byte is ASCII above a space, and is no letter; else `count`.
  @inlinable @inline(__always) package func findSymbol(from start: Int) -> Int {
    let ones: UInt64 = 0x0101_0101_0101_0101
    var index = start
    while index &+ 8 <= count {
      let word = word(at: index)
      // Adding `0x80 - n` to seven bits sets the eighth if they are at least n.
      let low = word & (ones &* 0x7F)
      let small = low | (ones &* 0x20)
      let isLetter = (small &+ ones &* (0x80 - 0x61)) & ~(small &+ ones &* (0x80 - 0x7B))
      let matches = (low &+ ones &* (0x80 - 0x21)) & ~isLetter & ~word & ones << 7
      if matches != 0 { return index &+ matches.trailingZeroBitCount >> 3 }
      index &+= 8
    }
    return skipping(from: index) { $0 <= .space || $0.isLetter || $0 >= 0x80 }
  }

  /// Whether the eight bytes from `index` are there, and are all printable ASCII.
  @inlinable package func hasPrintableWord(at index: Int) -> Bool {
    guard index &+ 8 <= count else { return false }
    let word = UnsafeRawBufferPointer(self).loadUnaligned(fromByteOffset: index, as: UInt64.self)
    return (word | (word &- 0x2020_2020_2020_2020)) & 0x8080_8080_8080_8080 == 0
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
