import Bytes

/// Reads a line as a row of a table.
enum TableRow {
  /// The pipes between cells, which leaves out a leading and a trailing one.
  static func separators(in line: [UInt8], from start: Int) -> [Int] {
    let end = line.droppingLast(while: \.isSpaceOrTab).endIndex - 1
    return start + 1 < end ? (start + 1..<end).filter { line[$0] == "|" && line[$0 - 1] != "\\" } : []
  }

  static func isDelimiter(_ text: ArraySlice<UInt8>) -> Bool {
    text.allSatisfy { $0 == "-" || $0 == "|" || $0 == ":" || $0.isSpaceOrTab } && text.contains { $0 == "-" }
      && text.contains { $0 == "|" || $0 == ":" }
  }
}
