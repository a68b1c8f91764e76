import MDBytes

/// Blanks out what a reader is not meant to see: link targets, definitions, entities, tags and markers.
enum SyntaxFilter {
  static func prose(of source: [UInt8]) -> [UInt8] {
    let shown = String(bytes: source).unicodeScalars.map { scalar -> Unicode.Scalar in
      // A citation mark is passed over as a tag is.
      if scalar == "【" || scalar == "\u{E200}" { return "<" }
      if scalar == "】" || scalar == "\u{E201}" { return ">" }
      return scalar.isASCII || scalar.properties.isAlphabetic ? scalar : " "
    }
    var text = Array(String(String.UnicodeScalarView(shown)).utf8)
    var index = 0
    var isAtLineStart = true
    while index < text.count {
      let end = endOfSyntax(at: index, in: text, isAtLineStart: isAtLineStart)
      for position in index..<end { text[position] = .space }
      isAtLineStart = text[index].isLineEnd || (isAtLineStart && text[index].isAny(of: " \t>-+*"))
      index = max(end, index + 1)
    }
    return text
  }

  private static func endOfSyntax(at index: Int, in text: [UInt8], isAtLineStart: Bool) -> Int {
    func end(at closer: Unicode.Scalar, within limit: Int = 4096) -> Int {
      text[index...].prefix(limit).dropFirst().firstIndex { $0 == closer }.map { $0 + 1 } ?? index
    }
    switch text[index] {
    case _ where isAtLineStart && text.has("~~~", at: index), _ where text.has("```", at: index):
      return text.skipping(from: index) { !$0.isLineEnd }
    case "&": return end(at: ";", within: 34)
    case "<" where text[(index + 1)...].first?.isWhitespace == false:
      return text[index..<end(at: ">", within: 1024)].contains(.newline) ? index : end(at: ">", within: 1024)
    case ":" where startsDirective(at: index, in: text):
      let line = text[index...].prefix(8192).prefix { !$0.isLineEnd }
      return line.lastIndex(of: UInt8(ascii: "}")).map { $0 + 1 } ?? index
    case "[" where text.has("[/", at: index): return end(at: "]", within: 16)
    case "]" where text.has("](", at: index): return endOfTarget(at: index + 1, in: text)
    case "]" where text.has("][", at: index): return max(index, end(at: "]") - 1)
    case "[" where text.has("[x]", at: index) || text.has("[X]", at: index): return index + 2
    case "[" where isAtLineStart && end(at: "]") > index && text.has(":", at: end(at: "]")):
      // A definition's address and title may each have a line of their own.
      return (0..<3).reduce(end(at: "]")) { start, _ in
        text.skipping(from: min(start + 2, text.count)) { !$0.isLineEnd }
      }
    case _ where isAtLineStart && text[index].isDigit:
      let digits = text.skipping(from: index, while: \.isDigit)
      return text.has(".", at: digits) || text.has(")", at: digits) ? digits + 1 : index
    default: return index
    }
  }

  private static func startsDirective(at index: Int, in text: [UInt8]) -> Bool {
    let name = text[(index + 1)...].prefix(32).prefix { $0.isLetter || $0 == "-" }
    return name.count > 4 && (text.has("{", at: name.endIndex) || text.has("[", at: name.endIndex))
  }

  private static func endOfTarget(at start: Int, in text: [UInt8]) -> Int {
    var depth = 0
    for index in start..<min(text.count, start + 4096) {
      depth += text[index] == "(" ? 1 : text[index] == ")" ? -1 : 0
      if depth == 0 { return index + 1 }
    }
    return start - 1
  }
}
