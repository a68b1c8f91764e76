import TestSupport
import Testing

@testable import StreamMarkdown

@Suite struct DifferentialTests {
  /// Replays the text at every byte and at random cuts.
  private func fault(in text: String, dialect: Dialect, seed: Int) -> String? {
    var generator = SeededGenerator(seed: seed)
    // With near checkpoints, even short paragraphs take the path of long ones.
    let interval = seed % 3 == 0 ? 24 : 1024
    let whole = MarkdownStream(text, dialect: dialect, checkpointInterval: interval).finished
    let isCMarks = dialect.rules.isEmpty && whole.exceededLimits.isEmpty
    let expected = isCMarks ? OneShot.tree(of: text, dialect: dialect) : whole.tree
    for pieces in [text.cut(every: 1), text.cut(atMost: 40, using: &generator)] {
      let replay = Replay(pieces, dialect: dialect, checkpointInterval: interval)
      var faults = replay.faults
      if replay.stream.tree != expected { faults.append("the tree should be:\n\(expected)") }
      if whole.tree.holdsMark, !text.holdsMark, !text.contains("&#xFDD4;") {
        faults.append("a mark has reached the tree")
      }
      if replay.stream.blocks != whole.blocks { faults.append("uncut, the tree is:\n\(whole.treeWithRanges)") }
      guard let fault = faults.first else { continue }
      return
        "cut \(pieces.count == text.utf8.count ? [1] : pieces.map(\.count))\n\(replay.stream.treeWithRanges)\(fault)"
    }
    return nil
  }

  @Test func awkwardDocumentsEqualAOneShotParseAtEveryCut() {
    let dialects: [Dialect] = [.gfm, .chat, .gfm, .chat, .commonmark]
    expectNoFault(AwkwardMarkdown.firstFault(among: 300) { fault(in: $0, dialect: dialects[$1 % 5], seed: $1) })
  }

  @Test func jumblesOfMarkersEqualAOneShotParseAtEveryCut() {
    let fault = AwkwardMarkdown.firstFault(among: 600, madeBy: AwkwardMarkdown.jumble) {
      self.fault(in: $0, dialect: [.gfm, .gfm, .chat, .commonmark][$1 % 4], seed: $1)
    }
    expectNoFault(fault)
  }

  @Test func tagsInAnyOrderEqualAOneShotParseAtEveryCut() {
    let fault = AwkwardMarkdown.firstFault(among: 300, madeBy: AwkwardHTML.document) {
      self.fault(in: $0, dialect: $1 % 4 == 0 ? .chat : .chat.forDocuments, seed: $1)
    }
    expectNoFault(fault)
  }

  @Test(.enabled(if: SpecExamples.areInstalled, "needs the spec from Debian's cmark-gfm package"))
  func specExamplesEqualAOneShotParseAtEveryCut() throws {
    let examples = try SpecExamples.load()
    #expect(examples.count > 600)
    for (number, text) in examples.enumerated() {
      let fault = fault(in: text, dialect: .gfm, seed: number) ?? fault(in: text, dialect: .commonmark, seed: number)
      expectNoFault(fault.map { "\(text.debugDescription)\n\($0)" })
    }
  }

  @Test func definitionsForLaterTextDoNotDependOnTheCut() {
    expectNoFault(
      AwkwardMarkdown.firstFault(among: 100) { document, _ in
        let text = "[a] [b]\n\n" + document
        let replay = Replay(text.cut(every: 3), dialect: .gfm, definitions: .laterText)
        let whole = MarkdownStream(text, definitions: .laterText).finished
        if replay.stream.revisionCount > 0 { return "a block was revised" }
        return replay.faults.first ?? difference(replay.stream, whole)
      })
  }

  @Test func aShownDefinitionDoesNotChangeWhetherItsListIsTight() {
    let text = "[a]\n\n1. -\n     [a]:u\n\n   ?\n"
    let replay = Replay(text.cut(every: 1), dialect: .gfm, definitions: .laterText)
    #expect(difference(replay.stream, MarkdownStream(text, definitions: .laterText).finished) == nil)
  }

  private func difference(_ left: MarkdownStream, _ right: MarkdownStream) -> String? {
    left.blocks == right.blocks ? nil : "\(left.treeWithRanges)differs from\n\(right.treeWithRanges)"
  }

  private func expectNoFault(_ fault: String?, at location: SourceLocation = #_sourceLocation) {
    if let fault { Issue.record("\(fault)", sourceLocation: location) }
  }
}
