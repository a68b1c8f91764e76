import MDChat
import StreamWire
import Testing

@Suite(.timeLimit(.minutes(2))) struct ConversationTests {
  private static let card = WireEvent.card(id: "k", body: #"{"elements":[{"type":"action.button","actionId":"go"}]}"#)

  /// Each request gets the next response. One that does not end stays open.
  private func live(_ conversation: Conversation = Conversation(), responses: [[WireEvent]]) -> LiveConversation {
    let rest = Locked(responses)
    return LiveConversation(conversation, clock: SkippingClock()) { _, reply in
      guard let events = rest.withLock({ $0.isEmpty ? nil : $0.removeFirst() }) else { throw Dropped() }
      let (stream, server) = AsyncStream.makeStream(of: WireEvent.self)
      for event in events { server.yield(event) }
      await reply.receive(events: stream)
      server.finish()
    }
  }

  private func outline(of live: LiveConversation) async -> [String] {
    await live.conversation.messages.map { message in
      switch message {
      case .user(let prompt): prompt.text
      case .reply(let reply): "\(reply.text) (\(reply.status))"
      }
    }
  }

  @Test func stopKeepsTheTextAndRetryReplacesIt() async {
    let live = live(responses: [[.text("Part "), Self.card], [.text("Whole"), .end]])
    let sending = Task { await live.send("Hi") }
    for await conversation in await live.updates() where conversation.lastReply?.parts.count == 2 { break }
    await live.stop()
    await sending.value
    #expect(await outline(of: live) == ["Hi", "Part  (cancelled)"])
    let stopped = await live.conversation.lastReply?.id
    await live.retry()
    await live.retry()
    #expect(await outline(of: live) == ["Hi", "Whole (finished)"])
    #expect(await live.conversation.lastReply?.id != stopped)
  }

  @Test func regenerateDropsWhatFollowsAndAThrowingSourceFails() async {
    let live = live(responses: ["1", "2", "3"].map { [.text($0), .end] })
    await live.send("a")
    await live.send("b")
    await live.regenerate(await live.conversation.messages[1].id)
    await live.send("c")
    #expect(await outline(of: live) == ["a", "3 (finished)", "c", " (failed)"])
  }

  @Test func anActionIsTakenOnceWhileTheReplyGrowsAndAfter() async throws {
    let live = live(responses: [[Self.card]])
    Task { await live.send("Hi") }
    for await conversation in await live.updates() where conversation.lastReply?.parts.count == 1 { break }
    let id = try #require(await live.conversation.lastReply?.id)
    async let first = live.take(action: "go", ofCard: "k", inReply: id)
    async let second = live.take(action: "go", ofCard: "k", inReply: id)
    #expect(await first != second)
    await live.stop()
    #expect(await !live.take(action: "go", ofCard: "k", inReply: id))
    #expect(await !live.take(action: "other", ofCard: "k", inReply: id))
  }

  @Test func theLastResultContinuesTheReply() async {
    let calls: [WireEvent] = [.toolCall(id: "a", name: "f"), .toolCall(id: "b", name: "f"), .end]
    let live = live(responses: [calls, [.text("Both"), .end]])
    await live.send("Hi")
    await live.setResult(.init(output: "1"), ofCall: "a")
    #expect(await outline(of: live) == ["Hi", " (finished)"])
    await live.setResult(.init(output: "2"), ofCall: "b")
    #expect(await outline(of: live) == ["Hi", "Both (finished)"])
  }

  @Test func aReplyThatWasSavedWhileOpenCountsAsStopped() async {
    var reply = Reply()
    reply.apply(.text("Par"))
    #expect(await outline(of: live(Conversation(messages: [.reply(reply)]), responses: [])) == ["Par (cancelled)"])
  }
}
