extension RandomAccessCollection where Element == UInt8, Index == Int {
  /// Whether `text` stands at `index`. An index out of bounds matches nothing.
  @inlinable package func has(_ text: StaticString, at index: Int) -> Bool {
    guard index >= startIndex, index + text.utf8CodeUnitCount <= endIndex else { return false }
    return text.withUTF8Buffer { self[index...].starts(with: $0) }
  }

  @inlinable package func contains(text: StaticString) -> Bool {
    indices.contains { has(text, at: $0) }
  }

  /// The first index from `start` whose byte fails `test`, or `endIndex`.
  @inlinable package func skipping(from start: Int, while test: (UInt8) -> Bool) -> Int {
    var index = start
    while index < endIndex, test(self[index]) { index += 1 }
    return index
  }

  @inlinable package func droppingLast(while test: (UInt8) -> Bool) -> SubSequence {
    var end = endIndex
    while end > startIndex, test(self[end - 1]) { end -= 1 }
    return self[..<end]
  }
}
