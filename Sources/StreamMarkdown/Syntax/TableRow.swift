import MDBytes

/// Reads a line as a row of a table.
enum TableRow {
  /// The pipes between cells, which leaves out a leading and a trailing one.
  static func separators(in line: [UInt8], from start: Int) -> [Int] {
    let end = line.droppingLast(while: \.isSpaceOrTab).endIndex - 1
    var pipes: [Int] = []
    while let pipe = nextPipe(in: line[...], from: (pipes.last ?? start) + 1), pipe < end { pipes.append(pipe) }
    return pipes
  }

  /// The next pipe that no backslash escapes.
  static func nextPipe(in line: ArraySlice<UInt8>, from start: Int) -> Int? {
    line.withUnsafeBufferPointer { text in
      var index = text.find(UInt8(ascii: "|"), from: start - line.startIndex)
      while index < text.count, text.has("\\", at: index - 1) { index = text.find(UInt8(ascii: "|"), from: index + 1) }
      return index < text.count ? index + line.startIndex : nil
    }
  }

  static func isDelimiter(_ text: ArraySlice<UInt8>) -> Bool {
    text.allSatisfy { $0 == "-" || $0 == "|" || $0 == ":" || $0.isSpaceOrTab } && text.contains(anyOf: "-")
      && text.contains(anyOf: "|:")
  }
}
