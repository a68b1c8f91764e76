import MDBytes

/// The text of a paragraph, heading or cell without its containers' prefixes, and where it stands in the source.
struct LeafText: Sendable {
  var bytes: ByteBuffer
  private var sourceStart: Int
  /// The places, in order, at which the source has bytes that the text lacks, as at the start of a line in a quote.
  private var jumps: [(index: Int, source: Int)] = []

  init(_ bytes: ByteBuffer = ByteBuffer(), at sourceStart: Int = 0) {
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
    guard !jumps.isEmpty else { return sourceStart + range.lowerBound..<sourceStart + range.upperBound }
    let start = sourceOffset(of: range.lowerBound)
    return start..<max(start, range.isEmpty ? start : sourceOffset(of: range.upperBound - 1) + 1)
  }

  subscript(range: Range<Int>) -> LeafText {
    var part = LeafText()
    part.append(range, of: self)
    return part
  }

  mutating func append(_ range: Range<Int>, of other: LeafText) {
    place(count, at: other.sourceOffset(of: range.lowerBound))
    for jump in other.jumps where range.contains(jump.index) {
      place(count + jump.index - range.lowerBound, at: jump.source)
    }
    other.bytes.withBytes { bytes.append($0.part(range)) }
  }

  /// Whether this is `earlier` with more at its end.
  func continues(_ earlier: LeafText) -> Bool {
    sourceStart == earlier.sourceStart
      && bytes.withBytes { earlier.bytes.withBytes($0.hasPrefix) }
  }

  /// Whether both have the same bytes at the same places.
  func isSame(as other: LeafText) -> Bool {
    count == other.count && continues(other) && jumps.elementsEqual(other.jumps, by: ==)
  }

  private func sourceOffset(of index: Int) -> Int {
    let count = jumps.partitionPoint { $0.index <= index }
    return count == 0 ? sourceStart + index : jumps[count - 1].source + index - jumps[count - 1].index
  }
}
