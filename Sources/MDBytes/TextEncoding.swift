/// Drops a byte order mark, and turns UTF-16, which PowerShell writes, and UTF-32 into UTF-8.
package struct TextEncoding: Sendable {
  private struct Layout {
    let unitSize: Int
    var isBigEndian = false
  }

  /// The first that fits counts, since the mark of UTF-16 starts that of UTF-32.
  private static let marks: [(bytes: [UInt8], layout: Layout)] = [
    (byteOrderMark, Layout(unitSize: 1)), ([0xFF, 0xFE, 0, 0], Layout(unitSize: 4)),
    ([0, 0, 0xFE, 0xFF], Layout(unitSize: 4, isBigEndian: true)), ([0xFF, 0xFE], Layout(unitSize: 2)),
    ([0xFE, 0xFF], Layout(unitSize: 2, isBigEndian: true)),
  ]

  private var layout: Layout?
  private var held: [UInt8] = []

  package init() {}

  /// Whether bytes may skip ``convert(_:isLast:)``.
  package var isUTF8: Bool { layout?.unitSize == 1 }

  package mutating func convert(_ bytes: some Sequence<UInt8>, isLast: Bool) -> [UInt8] {
    held += bytes
    if layout == nil { readMark(isLast: isLast) }
    guard let layout else { return [] }
    return isUTF8 ? held.take() : takeUnits(in: layout, isLast: isLast)
  }

  private mutating func takeUnits(in layout: Layout, isLast: Bool) -> [UInt8] {
    let size = layout.unitSize
    var units = (0..<held.count / size).map { index in
      (0..<size).reduce(0 as UInt32) {
        $0 << 8 | UInt32(held[index * size + (layout.isBigEndian ? $1 : size - 1 - $1)])
      }
    }
    // Half a surrogate pair waits for its other half.
    if !isLast, let last = units.last, (0xD800..<0xDC00).contains(last) { units.removeLast() }
    held.removeFirst(units.count * size)
    let text =
      size == 2 ? String(decoding: units.map { UInt16($0) }, as: UTF16.self) : String(decoding: units, as: UTF32.self)
    let endsInHalfUnit = isLast && !held.take().isEmpty
    return Array((endsInHalfUnit ? text + "\u{FFFD}" : text).utf8)
  }

  private mutating func readMark(isLast: Bool) {
    let mayGrow = Self.marks.contains { $0.bytes.count > held.count && $0.bytes.starts(with: held) }
    guard isLast || !mayGrow else { return }
    let mark = Self.marks.first { held.starts(with: $0.bytes) }
    held.removeFirst(mark?.bytes.count ?? 0)
    layout = mark?.layout ?? Layout(unitSize: 1)
  }
}
