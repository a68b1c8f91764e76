extension RandomAccessCollection where Element == UInt8, Index == Int {
  /// Whether `text` stands at `index`. An index out of bounds matches nothing.
  @inlinable @inline(__always) package func has(_ text: StaticString, at index: Int) -> Bool {
    guard index >= startIndex, index + text.utf8CodeUnitCount <= endIndex else { return false }
    for offset in 0..<text.utf8CodeUnitCount where self[index &+ offset] != text.utf8Start[offset] { return false }
    return true
  }

  @inlinable package func contains(text: StaticString) -> Bool {
    let found = withContiguousStorageIfAvailable { bytes in
      var index = bytes.find(text.utf8Start[0])
      while index < bytes.count, !bytes.has(text, at: index) { index = bytes.find(text.utf8Start[0], from: index + 1) }
      return index < bytes.count
    }
    return found ?? indices.contains { has(text, at: $0) }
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

  /// Less the spaces and tabs at the end.
  @inlinable package var withoutEndSpace: SubSequence { droppingLast { $0.isSpaceOrTab } }
}

extension [UInt8] {
  @inlinable package mutating func append(_ character: Unicode.Scalar) {
    append(UInt8(ascii: character))
  }

  @inlinable package mutating func append(text: StaticString) {
    text.withUTF8Buffer { append(contentsOf: $0) }
  }

  /// Empties the buffer, which keeps its room, and returns what it held.
  @inlinable package mutating func takeString() -> String {
    defer { removeAll(keepingCapacity: true) }
    return String(bytes: self)
  }
}

extension RandomAccessCollection where Index == Int {
  /// The index of the first element that fails `test`, which must hold for all those before it and for none after.
  @inlinable package func partitionPoint(where test: (Element) -> Bool) -> Int {
    var low = startIndex
    var high = endIndex
    while low < high {
      let middle = (low + high) / 2
      if test(self[middle]) { low = middle + 1 } else { high = middle }
    }
    return low
  }
}

extension Array {
  /// Keeps its memory. For a few elements, `removeAll(keepingCapacity:)` costs several times as much.
  @inlinable @inline(__always) package mutating func empty() {
    while !isEmpty { removeLast() }
  }

  /// Adds the elements to another array, and is left empty.
  @inlinable @inline(__always) package mutating func move(to other: inout [Element]) {
    guard !isEmpty else { return }
    if other.isEmpty { swap(&self, &other) } else { other += take() }
  }

  /// Returns the elements and leaves the array empty.
  @inlinable package mutating func take() -> [Element] {
    defer { self = [] }
    return self
  }
}
