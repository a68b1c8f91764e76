/// Drops a byte order mark, and turns UTF-16, which PowerShell writes, into UTF-8.
package struct TextEncoding: Sendable {
  private enum Kind { case undecided, utf8, littleEndian, bigEndian }

  private var kind = Kind.undecided
  private var held: [UInt8] = []

  package init() {}

  /// Whether bytes may skip ``convert(_:isLast:)``.
  package var isUTF8: Bool { kind == .utf8 }

  package mutating func convert(_ bytes: some Sequence<UInt8>, isLast: Bool) -> [UInt8] {
    held += bytes
    if kind == .undecided { readMark(isLast: isLast) }
    guard kind != .undecided else { return [] }
    return kind == .utf8 ? held.take() : takeUTF16(isLast: isLast)
  }

  private mutating func takeUTF16(isLast: Bool) -> [UInt8] {
    let high = kind == .bigEndian ? 0 : 1
    var units = stride(from: 0, to: held.count - 1, by: 2).map {
      UInt16(held[$0 + high]) << 8 | UInt16(held[$0 + 1 - high])
    }
    // Half a surrogate pair waits for its other half.
    if !isLast, let last = units.last, UTF16.isLeadSurrogate(last) { units.removeLast() }
    held.removeFirst(units.count * 2)
    var converted = Array(String(decoding: units, as: UTF16.self).utf8)
    if isLast, !held.take().isEmpty { converted += "\u{FFFD}".utf8 }
    return converted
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
