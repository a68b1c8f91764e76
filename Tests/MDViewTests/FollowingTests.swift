import MDChat
import MDView
import StreamMarkdown
import StreamWire
import TestSupport
import Testing

/// Rows and edits after any cuts and skipped versions equal those from scratch.
@Suite struct FollowingTests {
  private func options(seed: Int) -> Presentation.Options {
    var options = Presentation.Options()
    if seed % 2 == 0 { options.addresses.imageOrigins = ["http:", "https:"] }
    if seed % 5 == 0 { options.keepsWhole = { $0 == .quote } }
    return options
  }

  private func fault(in text: String, seed: Int, checksOneIn rarity: Int = 3) -> String? {
    var generator = SeededGenerator(seed: seed)
    var stream = MarkdownStream(dialect: seed % 4 == 0 ? .gfm : .chat)
    var presentation = Presentation(options: options(seed: seed))
    var front = Front()
    func fault() -> String? {
      var fresh = Presentation(options: presentation.options)
      return front.fault(beside: fresh.update(to: stream), following: presentation)
    }
    for piece in text.cut(atMost: 1 + seed % 12, using: &generator) {
      stream.append(piece)
      if generator.chance(oneIn: 4) { continue }
      front.apply(presentation.update(to: stream))
      if generator.chance(oneIn: rarity), let fault = fault() { return "after \(stream.receivedCount) bytes, \(fault)" }
    }
    stream.finish(interrupted: seed % 3 == 0)
    front.apply(presentation.update(to: stream))
    return fault()
  }

  @Test func awkwardDocuments() {
    #expect(AwkwardMarkdown.firstFault(among: 120) { fault(in: $0, seed: $1) } == nil)
    #expect(AwkwardMarkdown.firstFault(among: 200, madeBy: AwkwardMarkdown.jumble) { fault(in: $0, seed: $1) } == nil)
  }

  @Test(
    arguments: [
      String(repeating: "some [late] **bold** 😀 words ", count: 90) + "\n\n[late]: https://a.example\n",
      String(repeating: "plain words ", count: 200) + "\n===\n", String(repeating: "語", count: 900),
      "```json\n" + String(repeating: #"{"a": [1, 2]}, "#, count: 360) + "\n```\n",
      "- a ![pic][p] b\n- c\n\n| [p] |\n|-|\n| x [p] |\n\n> q [p]\n\n```\nx\n```\n\n[p]: https://a.example/p.png\n\nEnd",
    ], [2, 10])
  func longBlocksAndLateDefinitions(text: String, seed: Int) {
    #expect(fault(in: text, seed: seed, checksOneIn: text.utf8.count / 60 + 1) == nil)
  }

  @Test(arguments: 0..<60) func repliesWithEveryKindOfPart(seed: Int) {
    var generator = SeededGenerator(seed: seed)
    let events: [WireEvent] = [
      .text("Some **bo"), .text("ld**\n\n- a"), .text(" [r]\n"), .text("\n[r]: /u\n"), .reasoning("Hm. "), .partEnd,
      .toolCall(id: "a", name: "find"), .toolArguments(id: "a", fragment: "{}"), .stepStart, .stepReset,
      .toolResult(id: "a", output: "ok", isError: false), .card(id: "k", body: nil), .card(id: "k", body: cardBody),
      .cardEnd(id: "k"), .source(.init(address: "https://a.example")), .handoff(.agentJoined(name: "Desk")),
      .handoff(.ended(reason: nil)), .end,
    ]
    var reply = Reply()
    var conversation = Conversation(messages: [.user(.init("Hi")), .reply(reply), .user(.init("And?"))])
    var presentation = Presentation()
    var front = Front()
    for _ in 0..<50 {
      switch generator.number(0...11) {
      case 0: reply.resume()
      case 1: _ = reply.take(action: "go", ofCard: "k")
      case 2: reply.setText(generator.pick(["One\n\ntwo", "One\n\ntwo three", "One\n\ntoo", "Other"]))
      default: reply.apply(generator.pick(events))
      }
      if generator.chance(oneIn: 3) { continue }
      conversation.messages[1] = .reply(reply)
      front.apply(presentation.update(to: conversation))
      var fresh = Presentation()
      #expect(front.fault(beside: fresh.update(to: conversation), following: presentation) == nil)
    }
  }

  @Test func aRetryReplacesTheRowsAndSharesNoID() {
    var presentation = Presentation()
    var front = Front()
    front.apply(presentation.update(to: Reply([.text("First")])))
    let id = presentation.rows[0].id
    front.apply(presentation.update(to: Reply([.text("Other")])))
    #expect(front.text == "Other\n")
    #expect(presentation.rows[0].id != id)
  }

  @Test(arguments: [
    ("", "one more clause with **bold** in it, "), ("", "- an item with **bold**\n"),
    ("|a|b|\n|-|-|\n", "| pear | 12 |\n"),
    ("```python\n", "total += 1\n"), ("```\n", "[1, 2], "), ("", "plain words "),
  ])
  func workAndEditsGrowInProportion(head: String, unit: String) {
    func cost(size: Int) -> (work: Int, written: Int) {
      var reply = Reply([.text("Dear [Name],\n\n" + head)])
      var presentation = Presentation()
      var written = 0
      for piece in String(repeating: unit, count: size / unit.count).cut(every: 8) {
        reply.apply(.text(String(decoding: piece, as: UTF8.self)))
        written += presentation.update(to: reply).textEdits.flatMap(\.runs).reduce(0) { $0 + $1.text.utf8.count }
      }
      return (presentation.work, written)
    }
    let small = cost(size: 6000)
    let large = cost(size: 24_000)
    #expect(large.work < 5 * small.work)
    #expect(large.written < 2 * 24_000)
  }

  @available(macOS 14, iOS 17, *)
  @MainActor @Test func aModelKeepsTheObjectOfARowThatGrows() {
    let model = PresentationModel()
    model.update(to: "a\n\nb **c", isComplete: false)
    let item = model.items[1]
    model.update(to: "a\n\nb **d**\n\ne", isComplete: true)
    #expect(model.items.map(\.row.text) == ["a", "b d", "e"])
    #expect(model.items[1] === item && model.items.map(model.index) == [0, 1, 2])
    model.update(to: "f", isComplete: true)
    #expect(model.items.map(\.row.text) == ["f"] && model.index(of: item) == nil)
  }

  @Test func onlyWhatTheReaderHasNotSeenIsNew() throws {
    var stream = MarkdownStream()
    var presentation = Presentation()
    stream.append("- See [the gui")
    presentation.update(to: stream)
    stream.append("de](/u) 😀")
    let changes = presentation.update(to: stream)
    #expect(changes.textEdits.map(\.range) == [6..<13])
    #expect(changes.textEdits.map(\.newRange) == [13..<18])
    #expect(changes.rowEdits.map(\.newRange) == [11..<16])
    #expect(presentation.update(to: stream).rowEdits.isEmpty)
  }
}
