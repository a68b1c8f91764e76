import Bytes
import MDRender
import StreamMarkdown

/// Verifies that no word is dropped or invented, and that code is as it was written.
enum Wholeness {
  static func faults(of stream: MarkdownStream, source: [UInt8]) -> [Fault] {
    var builder = RunBuilder()
    (builder.math, builder.highlighter) = (.tex, nil)
    let shown = letters(in: stream.blocks.flatMap { builder.runs(of: $0) }.flatMap(\.text.utf8))
    let leaves = stream.blocks.flatMap(\.leaves)
    var faults: [Fault] = []
    if let word = firstMissing(of: words(in: SyntaxFilter.prose(of: source)), in: shown) {
      faults.append(Fault(.whole, "'\(word)' is not in the rendered text"))
    }
    // An entity may spell any letter.
    let treeWords = leaves.flatMap {
      words(in: Array($0.inlines.map(\.plainText).joined().utf8).map { $0 < 0x80 ? $0 : .space })
    }
    if !source.contains(text: "&#"), let word = firstMissing(of: treeWords, in: letters(in: source)) {
      faults.append(Fault(.whole, "'\(word)' is not in the source"))
    }
    if let line = leaves.lazy.compactMap({ changedLine(in: $0, source: source) }).first {
      faults.append(Fault(.whole, "the code '\(line.prefix(60))' is not as it was written"))
    }
    return faults
  }

  /// Each line must be the end of a source line, past its containers' prefixes.
  private static func changedLine(in block: Block, source: [UInt8]) -> String? {
    guard !block.lines.isEmpty else { return nil }
    let end = source.skipping(from: block.range.upperBound) { !$0.isLineEnd }
    var written = Array(source[block.range.lowerBound..<end]).splitIntoLines()[...]
    return block.lines.lazy.map(\.text).first { line in
      let code = Array(line.utf8.drop(while: \.isSpaceOrTab))
      guard !code.isEmpty, !code.contains(text: "\u{FFFD}") else { return false }
      written = written.drop { !$0.suffix(code.count).elementsEqual(code) }
      return written.popFirst() == nil
    }
  }

  private static func isLetter(_ byte: UInt8) -> Bool { byte.isAlphanumeric || byte >= 0x80 }

  private static func letters(in text: some Sequence<UInt8>) -> [UInt8] { text.filter(isLetter).map(\.uppercased) }

  private static func words(in text: [UInt8]) -> [ArraySlice<UInt8>] { text.split { !isLetter($0) } }

  private static func firstMissing(of words: [ArraySlice<UInt8>], in letters: [UInt8]) -> String? {
    var position = 0
    for word in words {
      for byte in word {
        position = letters.skipping(from: position) { $0 != byte.uppercased } + 1
        if position > letters.count { return String(bytes: word.prefix(60)) }
      }
    }
    return nil
  }
}

/// Blanks out what a reader is not meant to see: link targets, definitions, entities, tags and markers.
private enum SyntaxFilter {
  static func prose(of source: [UInt8]) -> [UInt8] {
    let shown = String(bytes: source).unicodeScalars.map { $0.isASCII || $0.properties.isAlphabetic ? $0 : " " }
    var text = Array(String(String.UnicodeScalarView(shown)).utf8)
    var (index, isAtLineStart) = (0, true)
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
    case _ where isAtLineStart && (text.has("```", at: index) || text.has("~~~", at: index)):
      return text.skipping(from: index) { !$0.isLineEnd }
    case "&": return end(at: ";", within: 34)
    case "<": return end(at: ">", within: 7)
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

  private static func endOfTarget(at start: Int, in text: [UInt8]) -> Int {
    var depth = 0
    for index in start..<min(text.count, start + 4096) {
      depth += text[index] == "(" ? 1 : text[index] == ")" ? -1 : 0
      if depth == 0 { return index + 1 }
    }
    return start - 1
  }
}

extension Block {
  var leaves: [Block] { children.isEmpty ? [self] : children.flatMap(\.leaves) }
}
