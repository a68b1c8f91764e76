import MDBytes

/// Cuts a log into its records: JSON objects one to a line, pretty-printed, or in an array.
package struct JSONRecords: Sendable {
  package struct Record: Sendable {
    /// Where it starts, from 1.
    package let line: Int
    package let bytes: [UInt8]
  }

  private var framer = JSONFramer()
  private var line = 1
  private var startLine = 1
  private var followsCarriageReturn = false

  /// The first and the last byte that is not white space.
  private var bounds: (first: UInt8, last: UInt8)?

  package init() {}

  /// The size of the record that has not ended yet.
  var heldCount: Int { framer.heldCount }

  /// Whether the records are the elements of an array that has not been closed.
  package var isInOpenArray: Bool { bounds.map { $0.first == "[" && $0.last != "]" } ?? false }

  package mutating func read(_ bytes: Bytes, isLast: Bool) -> [Record] {
    var records: [Record] = []
    if let first = bytes.first(where: { !$0.isWhitespace }), let last = bytes.last(where: { !$0.isWhitespace }) {
      bounds = (bounds?.first ?? first, last)
    }
    var start = 0
    while start < bytes.count {
      let end = min(bytes.count, bytes.findLineEnd(from: start) + 1)
      if framer.heldCount == 0 { startLine = line }
      framer.append(bytes.part(start..<end)) { frame in
        records.append(Record(line: startLine, bytes: frame.data))
        startLine = line
      }
      let isSecondHalf = followsCarriageReturn && end == start + 1 && bytes[start] == .newline
      if bytes[end - 1].isLineEnd, !isSecondHalf { line += 1 }
      followsCarriageReturn = bytes[end - 1] == .carriageReturn
      start = end
    }
    if isLast { framer.finish { records.append(Record(line: startLine, bytes: $0.data)) } }
    return records
  }
}
