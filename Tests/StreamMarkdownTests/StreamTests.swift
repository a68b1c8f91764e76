import Foundation
import TestSupport
import Testing

@testable import StreamMarkdown

@Suite struct StreamTests {
  @Test func aDefinitionInALongParagraphAnnouncesThatItsStartIsRevised() {
    let text = "see [1]\n" + String(repeating: "more words\n", count: 9) + "[1]: https://a.example\n\n"
    let replay = Replay(text.cut(every: 1), dialect: .chat, checkpointInterval: 24)
    #expect(replay.faults == [] && replay.stream.revisionCount == 1)
  }
  @Test(arguments: [
    ("```c\n", "total += 1;\n"), ("", "- an **item**\n"), ("|a|b|\n|-|-|\n", "| 1 | *2* |\n"), ("", "> Words.\n>\n"),
    ("> 1. - ```\n", ">      code\n"), ("- a\n", "  > - b\n"), ("", "a line with [1] and `code`\n"),
    ("- a\n- ", "a **long** line "), ("", "很长的一行文字，"), ("```\n", "{\"a\": 1}, "), ("", "[a]: /u\n"), ("", "a\n"),
  ])
  func theBytesReadStayBoundedInTenThousandLines(head: String, line: String) {
    var stream = MarkdownStream(head, dialect: line.hasPrefix("[a]") ? .gfm : .chat)
    var most = 0
    for _ in 0..<10_000 {
      let before = stream.work
      stream.append(line)
      most = max(most, stream.work - before)
    }
    // Only a paragraph has to wait for a checkpoint.
    #expect(most < (stream.blocks.last?.lines.isEmpty == false || head.hasPrefix("|") ? 200 : 16_000))
    #expect(stream.exceededLimits.isEmpty)
  }

  @Test func streamsOnManyThreadsGiveRightResults() async {
    let text = String(repeating: "~~gone~~ www.a.example and *more*\n\n", count: 20)
    let expected = OneShot.tree(of: text, dialect: .gfm)
    await withTaskGroup(of: String.self) { group in
      for size in 1...24 {
        group.addTask {
          var stream = MarkdownStream(dialect: .gfm)
          for piece in text.cut(every: size) { stream.append(piece) }
          return stream.finished.tree
        }
      }
      for await tree in group { #expect(tree == expected) }
    }
  }

  @Test func aLateDefinitionRevisesOnlyTheBlocksThatUseIt() {
    var stream = MarkdownStream("See [a].\n\nPlain.\n\nAnd [b].\n\n")
    let before = stream.blocks
    #expect(stream.append("[a]: /u\n\n").changes.map { "\($0.kind) \($0.path)" } == ["revised [0]"])
    #expect(stream.blocks[0].inlines[1] == .link(.init(destination: "/u", content: [.text("a")])))
    #expect(stream.blocks.dropFirst().map(\.revision) == before.dropFirst().map(\.revision))
  }

  @Test func aLateDefinitionReachesTheSettledStartOfALongParagraph() {
    let text = "[a] " + String(repeating: "more *words* ", count: 400) + "\n\n[a]: /u\n"
    #expect(Replay(text.cut(every: 97), dialect: .gfm).stream.tree == OneShot.tree(of: text, dialect: .gfm))
  }

  @Test func anUpdateNamesTheChangeInsideALongContainer() {
    var stream = MarkdownStream(String(repeating: "- item\n", count: 100) + "- la")
    let changes = stream.append("st").changes
    #expect(changes.count == 3)
    #expect(changes.last?.path == [0, 100, 0])
    #expect(changes.first?.firstChangedIndex == 99)
  }

  @Test func releasedBlocksLeaveAndIndicesStay() {
    var stream = MarkdownStream(String(repeating: "[a]\n\n", count: 100))
    stream.releaseBlocks(before: 70)
    #expect(stream.blocks.indices == 70..<100)
    #expect(stream.append("[a]: /u\n\n").changes.map(\.path) == (70..<100).map { [$0] })
  }

  @Test func rangesReferToTheBytesThatWereSent() {
    let text = "\u{FEFF}1. é\r\n- `a|b`\r\n\r\n> [!TIP] x\r\n\r\n|`|`|z|\r\n|-|\r\n"
    let blocks = MarkdownStream(text, dialect: .chat).finished.blocks
    func source(_ path: Int...) -> String? {
      blocks.block(at: path).map { String(decoding: Array(text.utf8)[$0.range], as: UTF8.self) }
    }
    #expect([source(0, 0, 1, 0, 0), source(1, 0), source(2, 0, 0), source(2, 0, 1)] == ["`a|b`", "x", "`|`", "z"])
  }

  @Test(arguments: [[0xFF], [0xE6, 0x9D], [0xED, 0xA0, 0x80], [0xC0, 0xAF], [0]] as [[UInt8]], [1, 100])
  func invalidBytesReadAsReplacementCharacters(invalid: [UInt8], deltaSize: Int) {
    let bytes = Array("*?* a?\n\n|?|b|\n|-|-|\n\n```\n?\n?".utf8).flatMap { $0 == UInt8(ascii: "?") ? invalid : [$0] }
    let pieces = stride(from: 0, to: bytes.count, by: deltaSize).map { Array(bytes[$0...].prefix(deltaSize)) }
    let replay = Replay(pieces, dialect: .chat)
    #expect(replay.faults == [])
    #expect(replay.stream.tree == MarkdownStream(parsing: String(decoding: bytes, as: UTF8.self)).tree)
    #expect(replay.stream.outline.hasPrefix("p(i(\u{FFFD}"))
  }

  @Test func aPreviewOfTextThatCannotSettleLagsRatherThanCostingItsLength() {
    var stream = MarkdownStream("# ")
    for _ in 0..<3000 { stream.append("word [a] ") }
    #expect(stream.work < 20_000_000)
    #expect(stream.finished.blocks[0].inlines[0].plainText.count == 3000 * 9 - 1)
  }

  @Test func copiesOfASharedListAreIndependent() {
    var list = SharedList(sealed: Array(0..<40_000))
    let copy = list
    list.change(at: 1234) { $0 = -1 }
    list.appendSealed(40_000)
    #expect(copy.elementsEqual(0..<40_000))
    #expect(list[1234] == -1 && list.last == 40_000)
  }
}
