import MDChat
import MDView
import StreamWire
import TestSupport
import Testing

@Suite(.timeLimit(.minutes(5))) struct HistoryConversationTests {
  private typealias Message = Conversation.Message

  private func opened() async -> Host {
    let host = Host(Conversation(messages: Message.turns(10..<50)))
    await host.show()
    return host
  }

  @Test func historyIsNeitherFadedInNorAnnounced() async {
    let host = await opened()
    await host.chat.prepend(Message.turns(8..<11))
    #expect(await host.show().prefix(5) == ["q8", "Answer 8.", "q9", "Answer 9.", "q10"])
    #expect(host.changes.rowEdits.map(\.index) == Array(0..<6))
    #expect(host.changes.rowEdits.allSatisfy { $0.kind == .insert && $0.isHistory && $0.newRange.isEmpty })
    #expect(host.changes.textEdits.allSatisfy { $0.newRange.isEmpty })
    #expect(host.said.isEmpty)
  }

  @Test func onlyTheRowsOfAChangedMessageChange() async {
    let host = await opened()
    await host.chat.edit("q12", to: "Other")
    await host.show()
    #expect(host.changes.rowEdits.map(\.kind) == [.update] && host.changes.rowEdits[0].row.text == "Other")
    await host.chat.edit("Answer 12.", to: "Answer **twelve**.")
    await host.show()
    #expect(host.changes.rowEdits.map(\.row.text) == ["Answer twelve."])
    await host.chat.remove("Answer 20.")
    await host.chat.insert(.reply("Pushed in."), after: "q30")
    await host.show()
    #expect(host.changes.messageIDs == ["Answer 20.", "Pushed in."])
    await host.chat.insert(.reply("Answer 40."))
    await host.show()
    #expect(host.changes.rowEdits.isEmpty)
  }

  @Test(arguments: 0..<12) func anyChangesGiveTheRowsOfAFreshStart(seed: Int) {
    var generator = SeededGenerator(seed: seed)
    var conversation = Conversation(messages: Message.turns(0..<seed * 6))
    var model = Array(conversation.messages)
    var presentation = Presentation()
    var front = Front()
    for round in 1...25 {
      let start = generator.number(0...model.count)
      let range = start..<min(model.count, start + generator.pick([0, 0, 1, 3, 40]))
      let added = Message.turns(round * 100..<round * 100 + generator.pick([0, 1, 20]))
      let new = generator.chance(oneIn: 4) ? Array(model[range].reversed()) : added
      conversation.messages.replaceSubrange(range, with: new)
      model.replaceSubrange(range, with: new)
      #expect(conversation.messages.map(\.id) == model.map(\.id))
      if generator.chance(oneIn: 3) { continue }
      front.apply(presentation.update(to: conversation))
      var fresh = Presentation()
      #expect(front.fault(beside: fresh.update(to: conversation), following: presentation) == nil)
    }
  }

  @Test func neitherAWordNorAPageLooksAtTheOtherMessages() {
    func work(turnCount: Int) -> (word: Int, page: Int) {
      var conversation = Conversation(messages: Message.turns(0..<turnCount))
      var reply = Reply([.text("Some")])
      conversation.messages.append(.reply(reply))
      var presentation = Presentation()
      presentation.update(to: conversation)
      let start = presentation.work
      reply.apply(.text(" words"))
      conversation.messages[2 * turnCount] = .reply(reply)
      presentation.update(to: conversation)
      let afterWord = presentation.work
      conversation.messages.insert(contentsOf: Message.turns(-10..<0), at: 0)
      conversation.messages.append(.user("More"))
      presentation.update(to: conversation)
      return (afterWord - start, presentation.work - afterWord)
    }
    let (small, large) = (work(turnCount: 5), work(turnCount: 1000))
    #expect(large.word == small.word)
    #expect(large.page < small.page + 64)
  }

  @available(macOS 14, iOS 17, *)
  @MainActor @Test func aModelKeepsItsItemsAndKnowsTheirPlaces() {
    var conversation = Conversation(messages: Message.turns(5..<15))
    let model = PresentationModel()
    model.update(to: conversation)
    let item = model.items[10]
    conversation.messages.insert(contentsOf: Message.turns(0..<5), at: 0)
    conversation.messages.remove(at: 2)
    conversation.messages.remove(at: 26)
    model.update(to: conversation)
    #expect(model.items[24] === item)
    #expect(model.items.map(model.index) == Array(model.items.indices))
    #expect(model.items.map(\.row) == Array(model.presentation.rows))
  }

  @available(macOS 14, iOS 17, *)
  @MainActor @Test func aWholeTextThatGrowsCostsTheEditsOfWhatIsNew() {
    let model = PresentationModel()
    model.update(to: "a\n\nb", isComplete: true)
    #expect(model.update(to: "a\n\nb", isComplete: true).rowEdits.isEmpty)
    #expect(model.update(to: "a\n\nb\n\nc", isComplete: true).rowEdits.map(\.row.text) == ["c"])
  }
}
