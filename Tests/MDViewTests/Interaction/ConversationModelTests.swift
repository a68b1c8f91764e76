import MDChat
import MDView
import StreamWire
import TestSupport
import Testing

@MainActor @Suite(.timeLimit(.minutes(5))) struct ConversationModelTests {
  private static let payment = WireEvent.card(
    id: "c",
    body: """
      {"elements":[{"type":"input.text","id":"note","label":"Note"},
      {"type":"action.button","actionId":"pay","label":"Pay","mode":"hostAction"},
      {"type":"action.button","actionId":"no","label":"Decline"}]}
      """)

  /// The controls of each row that has any.
  @available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
  private func controls(_ model: ConversationModel, of host: Host) async -> [[Presentation.Control]] {
    model.update(to: await host.chat.conversation)
    return model.rows.items.indices.map(model.rows.presentation.controls).filter { !$0.isEmpty }
  }

  /// One whose reader has scrolled to the top.
  @available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
  private func scrolledUp(in host: Host) async -> ConversationModel {
    let model = ConversationModel(host.chat)
    model.update(to: await host.chat.conversation)
    for offset in [600.0, 0] { model.move(to: .init(offset: offset, visibleHeight: 400, contentHeight: 1000)) }
    return model
  }

  @available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
  @Test func theControlsCopyRetryRegenerateAndChangeTheVersion() async throws {
    let host = Host(responses: [.unavailable, .text("*One*"), .text("Two")])
    let model = ConversationModel(host.chat)
    var copied: [String] = []
    func press(_ kind: Presentation.Control.Kind) async throws {
      let control = try #require(await controls(model, of: host).joined().last { $0.id == kind })
      await model.perform(control) { copied.append($0) }
    }
    await host.chat.send("2 * 3 *")
    try await press(.copy)
    try await press(.retry)
    #expect(await controls(model, of: host).map { $0.map(\.id) } == [[.copy], [.copy, .regenerate]])
    try await press(.regenerate)
    #expect(await controls(model, of: host).last?.filter { !$0.isEnabled }.map(\.id) == [.nextVersion])
    try await press(.previousVersion)
    try await press(.copy)
    #expect(copied.map { $0.filter { $0 != "\n" } } == ["2 * 3 *", "*One*"])
  }

  @available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
  @Test func neitherAGreetingNorAPersonsWordsCanBeRegenerated() async {
    let person = Reply(parts: [.init(author: .agent(name: "Ana"), content: .text(.init("Hi")))])
    let host = Host(Conversation(messages: [.reply("Welcome"), .user("q"), .reply(person)]))
    #expect(await controls(ConversationModel(host.chat), of: host).joined().map(\.id) == [.copy, .copy, .copy])
  }

  @available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
  @Test func anOlderPageLeavesTheReaderAtTheSameGroup() async throws {
    let host = Host(Conversation(messages: Conversation.Message.turns(2..<4)))
    let model = await scrolledUp(in: host)
    let first = try #require(model.rows.groups.first)
    await model.loadEarlier { _ in throw WireEvent.Failure(.connection) }
    #expect(model.history == .failed)
    await model.loadEarlier { $0 == "q2" ? Conversation.Message.turns(0..<2) : [] }
    model.update(to: await host.chat.conversation)
    #expect(model.rows.items.first?.row.text == "q0")
    #expect(model.anchor == first.id)
    #expect(model.scrollCount == 0)
    await model.loadEarlier { _ in [] }
    #expect(model.history == .complete)

    await host.chat.remove("q2")
    model.update(to: await host.chat.conversation)
    #expect(model.anchor == nil)
  }

  @available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
  @Test func sendingBringsTheReaderToTheEndButAReplyDoesNot() async {
    let host = Host(Conversation(messages: Conversation.Message.turns(0..<2)), responses: [.text("Yes")])
    let model = await scrolledUp(in: host)
    await host.chat.insert(.reply("News"))
    model.update(to: await host.chat.conversation)
    #expect(!model.isFollowing)
    await host.chat.send("And?")
    model.update(to: await host.chat.conversation)
    #expect(model.isFollowing)
    #expect(model.scrollCount == 1)
  }

  @available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
  @Test func anActionGoesToTheHostOrToTheServerButNeverToBoth() async throws {
    let host = Host(responses: [.events([Self.payment, .cardEnd(id: "c")]), .text("Fine")])
    let model = ConversationModel(host.chat)
    await host.chat.send("Buy")
    let card = try #require(await host.chat.conversation.openCard)
    var handled: [String?] = []
    for (action, note) in [(0, "private"), (1, "public"), (0, "late")] {
      var form = CardForm()
      form[text: card.inputs[0]] = note
      await model.submit(card.actions[action], on: card, form: form) { submission in
        handled.append(submission.values["note"])
        return .failed("Declined")
      }
    }
    #expect(handled == ["private"])
    #expect(host.requests.map(\.last) == ["Buy", "Decline\nNote: public"])
  }

  @available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
  @Test func aFinalReplyShowsHowItsActionStands() async throws {
    let live = LiveReply(clock: SkippingClock())
    let reply = await live.receive(events: source([Self.payment, .cardEnd(id: "c")]))
    let submission = try #require(Conversation(messages: [.reply(reply)]).openCard?.submission(of: "pay"))
    let model = PresentationModel()
    var states: [Card.Action.State] = []
    func noteState() {
      if case .card(let card) = model.items.first?.row.content { states.append(card.state(of: "pay")) }
    }
    for _ in 0..<2 {
      await model.submit(submission, to: live) { _ in
        noteState()
        return .done
      }
    }
    noteState()
    #expect(states == [.loading, .done])
  }

  @available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
  @Test func onlyWhatArrivesWhileFollowingIsAnnounced() async {
    let host = Host(Conversation(messages: Conversation.Message.turns(0..<1)))
    let model = ConversationModel(host.chat)
    let (said, speaker) = AsyncStream.makeStream(of: String.self)
    let following = Task { await model.follow { speaker.yield($0) } }
    defer { following.cancel() }
    while model.rows.items.isEmpty { await Task.yield() }
    await host.chat.insert(.reply("News."))
    var sentences = said.makeAsyncIterator()
    #expect(await sentences.next() == "News.\nFinished")
  }

  @available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
  @Test func aModelThatItsHostUpdatesAnnouncesWhileItIsAskedTo() {
    let model = PresentationModel()
    var said: [String] = []
    model.announce { said.append($0) }
    model.update(to: "One. Tw", isComplete: false)
    model.announce(with: nil)
    model.update(to: "One. Two.", isComplete: true)
    #expect(said == ["One."])
  }

  @available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
  @Test func aRequestThatThrowsShowsAsAFailure() async {
    let live = LiveReply(clock: SkippingClock())
    let error = WireEvent.Failure(.http(503))
    await live.receive(events: AsyncThrowingStream<WireEvent, any Error> { $0.finish(throwing: error) })
    let model = PresentationModel()
    await model.follow(live) { Issue.record("Announced \($0)") }
    #expect(model.items.map(\.row.text) == ["The server is not available."])
  }
}
