import MDBytes

/// Follows the triple-quoted strings of Python, line by line.
struct PythonString: Sendable {
  /// The quote of the string that is open.
  private var quote: UInt8?
  /// Whether the last line was blank or ended in a colon, as before an example.
  private(set) var announcesExample = false

  var isOpen: Bool { quote != nil }

  static func mayOpen(in line: Bytes) -> Bool { line.contains(text: "\"\"\"") || line.contains(text: "'''") }

  mutating func read(_ line: ArraySlice<UInt8>) {
    announcesExample = line.withoutEndSpace.last ?? UInt8(ascii: ":") == ":"
    var shortQuote: UInt8?
    var index = line.startIndex
    while index < line.endIndex {
      let byte = line[index]
      let isTriple = line.has("\"\"\"", at: index) || line.has("'''", at: index)
      if byte == "\\" {
        index += 1
      } else if shortQuote != nil {
        if byte == shortQuote { shortQuote = nil }
      } else if isTriple, quote ?? byte == byte {
        quote = isOpen ? nil : byte
        index += 2
      } else if !isOpen {
        if byte == "#" { return }
        if byte.isAny(of: "\"'") { shortQuote = byte }
      }
      index += 1
    }
  }
}
