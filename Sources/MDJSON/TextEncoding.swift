import MDBytes

/// Drops a byte order mark, and turns UTF-16, which PowerShell writes, into UTF-8.
package struct TextEncoding: Sendable {
  private enum Kind { case undecided, utf8, littleEndian, bigEndian }

  private var kind = Kind.undecided
  private var held: [UInt8] = []
  /// Half a surrogate pair.
  private var converted: [UInt8] = []

  package init() {}

  /// Whether bytes may skip ``convert(_:isLast:)``.
  package var isUTF8: Bool { kind == .utf8 }

  package mutating func convert(_ bytes: some Sequence<UInt8>, isLast: Bool) -> [UInt8] {
    held += bytes
    if kind == .undecided { readMark(isLast: isLast) }
    guard kind != .undecided else { return [] }
    guard kind != .utf8 else {
      defer { held = [] }
      return held
    }
    let high = kind == .bigEndian ? 0 : 1
    for start in stride(from: 0, to: held.count - 1, by: 2) {
      JSONString.append(unit: UInt32(held[start + high]) << 8 | UInt32(held[start + 1 - high]), to: &converted)
    }
    held = held.suffix(held.count % 2)
    if isLast, !held.isEmpty { converted += "\u{FFFD}".utf8 }
    let end = isLast ? converted.count : JSONString.endOfWholePairs(in: converted)
    defer { converted.removeFirst(end) }
    return Array(converted[..<end])
  }

  private mutating func readMark(isLast: Bool) {
    let marks: [(bytes: [UInt8], kind: Kind)] = [
      (byteOrderMark, .utf8), ([0xFF, 0xFE], .littleEndian), ([0xFE, 0xFF], .bigEndian),
    ]
    if let mark = marks.first(where: { held.starts(with: $0.bytes) }) {
      held.removeFirst(mark.bytes.count)
      kind = mark.kind
    } else if isLast || !marks.contains(where: { $0.bytes.starts(with: held) }) {
      kind = .utf8
    }
  }
}
