import TestSupport
import Testing

@testable import StreamMarkdown

/// Each path that goes around cmark must give what cmark gives.
@Suite struct ShortcutTests {
  private static let spanPieces = [
    "a", "word", "1", " ", " ", "  ", "\n", "  \n", "\t", "*", "*", "**", "**", "***", "`", "`", "``", "\\", "_", "~",
    "[", "]", "(", ")", "!",
    ".", ":", "://", "www", "@", "&", "<", "$", "|", "#", "-", "é", "東", "。", "「", "🚲", "\u{A0}", "\u{3000}", "\u{C}",
  ]

  /// The first delta after which a stream with shortcuts differs from one without.
  private func fault(in text: String, dialect: Dialect, deltaSize: Int) -> String? {
    var fast = MarkdownStream(dialect: dialect)
    if deltaSize == 3 { fast.document.checkpointInterval = 40 }
    var slow = fast
    slow.document.parser.takesShortcuts = false
    var kept: [(fast: SharedList<Block>, slow: SharedList<Block>)] = []
    for (index, piece) in text.cut(every: deltaSize).enumerated() {
      fast.append(piece)
      slow.append(piece)
      guard fast.blocks == slow.blocks, fast.safePrefix == slow.safePrefix else { return difference(fast, slow) }
      if index % 5 == 0 { kept.append((fast.blocks, slow.blocks)) }
    }
    guard kept.allSatisfy({ $0.fast == $0.slow }) else { return "blocks that the caller kept have changed" }
    return fast.finished.blocks == slow.finished.blocks ? nil : difference(fast.finished, slow.finished)
  }

  private func difference(_ fast: MarkdownStream, _ slow: MarkdownStream) -> String {
    "after \(fast.receivedCount) bytes:\n\(fast.treeWithRanges)should be\n\(slow.treeWithRanges)"
  }

  @Test func awkwardDocumentsAgreeAfterEveryDelta() {
    let fault = AwkwardMarkdown.firstFault(among: 300) { text, seed in
      self.fault(in: text, dialect: seed % 2 == 0 ? .gfm : .chat, deltaSize: [1, 2, 3, 30, 4000][seed % 5])
    }
    if let fault { Issue.record("\(fault)") }
  }

  @Test(arguments: ["[a](\nu)", "-$$\n-\ts_", "a\n     <k>", "- [x] a [x]", "# a #b #", "|a|b|\n|-|-|\n|`c|d`|"])
  func whatALaterByteDecidesAgrees(text: String) {
    for dialect in [Dialect.gfm, .chat] { #expect(fault(in: text, dialect: dialect, deltaSize: 1) == nil) }
  }

  @Test func jumblesOfMarkersAgreeAfterEveryDelta() {
    let fault = AwkwardMarkdown.firstFault(among: 1000, madeBy: Self.jumble) { text, seed in
      self.fault(in: text, dialect: seed % 2 == 0 ? .gfm : .chat, deltaSize: 1 + seed % 3)
    }
    if let fault { Issue.record("\(fault)") }
  }

  private static func jumble(seed: Int) -> String {
    var generator = SeededGenerator(seed: seed)
    let pieces = (0..<generator.number(3...6)).map { _ in generator.pick(spanPieces) } + ["a", " "]
    return generator.pick(["", "", "a", "- ", "# ", "> ", "|a|b|\n|-|-|\n|"])
      + (0..<generator.number(3...14)).map { _ in generator.pick(pieces) }.joined()
  }

  @Test(arguments: [
    "Plain words, with **bold**, *stress* and `code`, and $x_1$ too.",
    "```swift\n" + String(repeating: "let a = 1\n", count: 9) + "let",
  ])
  func ordinaryTextNeedsNoBlockPassOnceItsFirstLineHasBegun(text: String) {
    var stream = MarkdownStream()
    stream.append(text.utf8.prefix(12))
    let count = stream.document.parser.blockPassCount
    for byte in text.utf8.dropFirst(12) { stream.append([byte]) }
    #expect(stream.document.parser.blockPassCount == count)
  }
}
