import MDBytes
import MDRender
import StreamMarkdown

/// Verifies that no word is dropped or invented, and that code is as it was written.
enum Wholeness {
  static func faults(of stream: MarkdownStream, source: [UInt8]) -> [Fault] {
    var builder = RunBuilder()
    builder.math = .tex
    builder.highlighter = nil
    let shown = letters(in: stream.blocks.flatMap { builder.runs(of: $0) }.flatMap(\.text.utf8))
    let leaves = stream.blocks.flatMap(\.leaves)
    var faults: [Fault] = []
    if let word = firstMissing(of: words(in: SyntaxFilter.prose(of: source)), in: shown) {
      faults.append(Fault(.whole, "'\(word)' is not in the rendered text"))
    }
    // An entity may spell any letter.
    let treeWords = leaves.flatMap {
      words(in: Array($0.inlines.map(\.plainText).joined().utf8).map { $0 < 0x80 ? $0 : .space })
        // The items of an `<ol>` get numbers.
        .filter { !$0.allSatisfy(\.isDigit) }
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

extension Block {
  var leaves: [Block] { children.isEmpty ? [self] : children.flatMap(\.leaves) }
}
