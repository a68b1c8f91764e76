import MDBytes

extension [UInt8] {
  /// At LF, CRLF or CR.
  package func splitIntoLines() -> [ArraySlice<UInt8>] {
    var lines: [ArraySlice<UInt8>] = []
    var start = 0
    while start < count {
      let end = withUnsafeBufferPointer { $0.findLineEnd(from: start) }
      lines.append(self[start..<end])
      start = end + (has("\r\n", at: end) ? 2 : 1)
    }
    return lines
  }
}
