import MDBytes
import MDJSON

/// Finds the words in what a tool that has failed gave back.
enum FailureReason {
  /// Where a result in JSON has them, the most telling first.
  private static let keys: [StaticString] = [
    "error", "failure", "rejected", "message", "errorMessage", "reason", "stderr", "output", "aggregated_output",
    "stdout",
  ]

  /// Its lines that say something.
  static func lines(in output: String) -> [String] {
    let words = (try? JSON(parsing: Array(output.utf8))).flatMap { text(in: $0) } ?? output
    return withoutWrappers(withoutStyles(words).lines).filter { !$0.isBlank }
  }

  /// Takes out each tag that opens a line, if its closer ends one. `Result<Error>` in a message stays.
  static func withoutWrappers(_ lines: [String]) -> [String] {
    let lines = lines.map { Array($0.utf8)[...] }
    let wrappers = Set(lines.compactMap { opener(of: $0) }).intersection(lines.compactMap { closer(of: $0) })
    return lines.compactMap { line in
      var rest = line
      if let name = opener(of: rest), wrappers.contains(name) { rest = rest.dropFirst(name.count + 2) }
      if let name = closer(of: rest), wrappers.contains(name) { rest = rest.dropLast(name.count + 3) }
      return rest.isEmpty && !line.isEmpty ? nil : String(bytes: rest)
    }
  }

  private static func text(in value: JSON) -> String? {
    if let text = value.string { return text.isBlank ? nil : text }
    for key in keys where value[key].exists {
      if let text = text(in: value[key]) { return text }
    }
    return nil
  }

  private static func opener(of line: ArraySlice<UInt8>) -> ArraySlice<UInt8>? {
    let name = line.dropFirst().prefix { isInName($0) }
    return line.has("<", at: line.startIndex) && line.has(">", at: name.endIndex) && !name.isEmpty ? name : nil
  }

  private static func closer(of line: ArraySlice<UInt8>) -> ArraySlice<UInt8>? {
    guard line.last == UInt8(ascii: ">") else { return nil }
    let before = line.dropLast().droppingLast { isInName($0) }
    return before.suffix(2).elementsEqual("</".utf8) ? line[before.endIndex...].dropLast() : nil
  }

  private static func isInName(_ byte: UInt8) -> Bool { byte.isLetter || byte.isAny(of: "_-") }

  /// A compiler's colours would show as symbols.
  private static func withoutStyles(_ text: String) -> String {
    let bytes = Array(text.utf8)
    var kept: [UInt8] = []
    var index = 0
    while index < bytes.count {
      let isSequence = bytes.has("\u{1B}[", at: index)
      let end = isSequence ? bytes.skipping(from: index + 2) { $0.isDigit || $0 == ";" } : index
      if isSequence, bytes.has("m", at: end) {
        index = end + 1
      } else {
        kept.append(bytes[index])
        index += 1
      }
    }
    return String(bytes: kept)
  }
}
