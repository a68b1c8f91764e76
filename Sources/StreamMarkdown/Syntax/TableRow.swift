import MDBytes

/// Reads a line as a row of a table.
enum TableRow {
  /// The pipes between cells, which leaves out a leading and a trailing one.
  static func separators(in line: [UInt8], from start: Int) -> [Int] {
    let end = line.withoutEndSpace.endIndex - 1
    return line.withUnsafeBufferPointer { line in
      var pipes: [Int] = []
      var index = line.find(UInt8(ascii: "|"), from: start + 1)
      while index < end {
        if isPipe(at: index, in: line) { pipes.append(index) }
        index = line.find(UInt8(ascii: "|"), from: index + 1)
      }
      return pipes
    }
  }

  /// Whether a pipe stands here that no backslash escapes.
  static func isPipe<Line: RandomAccessCollection<UInt8>>(at index: Int, in line: Line) -> Bool
  where Line.Index == Int {
    line[index] == "|" && !line.has("\\", at: index - 1)
  }

  static func isFramed(_ text: ArraySlice<UInt8>) -> Bool {
    text.has("|", at: text.startIndex) && endsInPipe(text)
  }

  static func endsInPipe(_ text: ArraySlice<UInt8>) -> Bool {
    let end = text.withoutEndSpace.endIndex
    return end > text.startIndex && isPipe(at: end - 1, in: text)
  }

  static func isDelimiter(_ text: ArraySlice<UInt8>) -> Bool {
    text.allSatisfy { $0.isAny(of: "-|: \t") } && text.contains(anyOf: "-") && text.contains(anyOf: "|:")
  }
}
