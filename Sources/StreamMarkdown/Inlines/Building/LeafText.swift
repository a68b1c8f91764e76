import MDBytes

/// The text of a paragraph, heading or cell without its containers' prefixes, and where it stands in the source.
struct LeafText: Sendable {
  var bytes: [UInt8]
  private var sourceStart: Int
  /// The places, in order, at which the source has bytes that the text lacks, as at the start of a line in a quote.
  private var jumps: [(index: Int, source: Int)] = []

  init(_ bytes: [UInt8], at sourceStart: Int) {
    self.bytes = bytes
    self.sourceStart = sourceStart
  }

  var count: Int { bytes.count }

  /// Notes that the byte at `index` stands at this offset in the source.
  mutating func place(_ index: Int, at source: Int) {
    if index == 0 { sourceStart = source }
    if sourceOffset(of: index) != source { jumps.append((index, source)) }
  }

  func sourceRange(of range: Range<Int>) -> Range<Int> {
    let start = sourceOffset(of: range.lowerBound)
    return start..<max(start, range.isEmpty ? start : sourceOffset(of: range.upperBound - 1) + 1)
  }

  subscript(range: Range<Int>) -> LeafText {
    var part = LeafText([], at: 0)
    part.append(range, of: self)
    return part
  }

  mutating func append(_ range: Range<Int>, of other: LeafText) {
    place(count, at: other.sourceOffset(of: range.lowerBound))
    for jump in other.jumps where range.contains(jump.index) {
      place(count + jump.index - range.lowerBound, at: jump.source)
    }
    bytes += other.bytes[range]
  }

  /// Whether this is `earlier` with more at its end.
  func continues(_ earlier: LeafText) -> Bool {
    sourceStart == earlier.sourceStart
      && bytes.withUnsafeBufferPointer { earlier.bytes.withUnsafeBufferPointer($0.hasPrefix) }
  }

  private func sourceOffset(of index: Int) -> Int {
    let count = jumps.partitionPoint { $0.index <= index }
    return count == 0 ? sourceStart + index : jumps[count - 1].source + index - jumps[count - 1].index
  }
}
