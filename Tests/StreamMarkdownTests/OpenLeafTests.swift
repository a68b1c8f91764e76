import TestSupport
import Testing

@testable import StreamMarkdown

/// What the open leaf makes of a delta must be what the block pass and a fresh scanner make of the whole text.
@Suite struct OpenLeafTests {
  /// How soon an open list turns loose depends on which of its lines came together.
  private func comparable(_ stream: MarkdownStream) -> String {
    stream.treeWithRanges.replacing(/loose( @\S+ open)/) { "tight" + $0.1 }
  }

  /// The first delta after which the stream differs from one that got the same bytes at once.
  private func fault(in text: String, dialect: Dialect, deltaSize: Int) -> String? {
    var empty = MarkdownStream(dialect: dialect)
    if deltaSize == 3 { empty.parser.splitter.checkpointInterval = 40 }
    var stream = empty
    var kept: [(blocks: SharedList<Block>, tree: String)] = []
    for piece in text.cut(every: deltaSize) {
      stream.append(piece)
      var whole = empty
      whole.append(text.utf8.prefix(stream.receivedCount))
      guard comparable(stream) == comparable(whole) else {
        return "after \(stream.receivedCount) bytes:\n\(stream.treeWithRanges)should be\n\(whole.treeWithRanges)"
      }
      if kept.count < 8 { kept.append((stream.blocks, stream.treeWithRanges)) }
    }
    let areKept = kept.allSatisfy { $0.blocks.map(\.debugDescription).joined() == $0.tree }
    return areKept ? nil : "blocks that the caller kept have changed"
  }

  @Test func awkwardDocumentsAgreeAfterEveryDelta() {
    let fault = AwkwardMarkdown.firstFault(among: 150) { text, seed in
      self.fault(in: text, dialect: seed % 2 == 0 ? .gfm : .chat, deltaSize: [1, 2, 3, 7, 30][seed % 5])
    }
    if let fault { Issue.record("\(fault)") }
  }

  @Test(arguments: [
    "[a](\nu)", "-$$\n-\ts_", "a\n     <k>", "- [x] a [x]", "*o***** a a", "# a #b #", "|a|b|\n|-|-|\n|`c|d`|",
  ])
  func whatALaterByteDecidesAgrees(text: String) {
    for dialect in [Dialect.gfm, .chat] { #expect(fault(in: text, dialect: dialect, deltaSize: 1) == nil) }
  }

  @Test func jumblesOfMarkersAgreeAfterEveryDelta() {
    let fault = AwkwardMarkdown.firstFault(among: 600, madeBy: AwkwardMarkdown.jumble) { text, seed in
      self.fault(in: text, dialect: seed % 2 == 0 ? .gfm : .chat, deltaSize: 1 + seed % 3)
    }
    if let fault { Issue.record("\(fault)") }
  }

  @Test(arguments: [
    "Plain words, with **bold**, *stress* and `code`, and $x_1$ too.",
    "```swift\n" + String(repeating: "let a = 1\n", count: 9) + "let",
  ])
  func ordinaryTextNeedsNoBlockPassOnceItsFirstLineHasBegun(text: String) {
    var stream = MarkdownStream()
    stream.append(text.utf8.prefix(12))
    let count = stream.parser.document.work.passCount
    for byte in text.utf8.dropFirst(12) { stream.append([byte]) }
    #expect(stream.parser.document.work.passCount == count)
  }

  @Test func theScannerReadsAGrowingLineAboutOnce() {
    let text = String(repeating: "Some **bold** words, `code` and a [link](/u). ", count: 20)
    var stream = MarkdownStream()
    for piece in text.cut(every: 4) { stream.append(piece) }
    #expect(stream.parser.document.leaves.scannedCount < 2 * text.utf8.count)
  }
}
