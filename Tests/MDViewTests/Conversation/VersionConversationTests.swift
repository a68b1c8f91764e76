import MDChat
import MDView
import StreamWire
import Testing

@Suite(.timeLimit(.minutes(5))) struct VersionConversationTests {
  private func twoTurns(then responses: Host.Response...) async -> Host {
    let host = Host(responses: [.text("One"), .text("Two")] + responses)
    await host.chat.send("a")
    await host.chat.send("b")
    await host.show()
    return host
  }

  @Test func aRegenerationThatFailsLeavesAllOnShow() async {
    let host = await twoTurns(then: .unavailable)
    await host.chat.regenerate(host.id(1))
    #expect(await host.show() == ["a", "One", "The server is not available.", "b", "Two"])
    #expect(host.changes.rowEdits.count == 1)
    #expect(host.requests.last == ["a"])
    #expect(await host.chat.conversation.versions(of: host.id(1)).count == 1)
  }

  @Test func theOldAnswerStaysUntilTheNewOneHasContent() async {
    let (events, server) = AsyncStream.makeStream(of: WireEvent.self)
    let host = await twoTurns(then: .open(events))
    let old = await host.id(1)
    let asking = Task { [chat = host.chat] in await chat.regenerate(old) }
    while host.requests.count < 3 { await Task.yield() }
    #expect(await host.show() == ["a", "One", "Waiting…", "b", "Two"])
    #expect(await host.chat.conversation.isAnswering)
    server.yield(.text("Uno"))
    server.finish()
    await asking.value
    #expect(await host.show() == ["a", "Uno"])
    #expect(await host.chat.conversation.versions(of: old).map(\.text) == ["One", "Uno"])
    #expect(host.front.rows.last?.version.map { [$0.index, $0.count] } == [1, 2])
    await host.chat.select(version: 0, of: old)
    #expect(await host.show() == ["a", "One", "b", "Two"])
    #expect(host.changes.rowEdits.allSatisfy { $0.kind == .remove || $0.isHistory })
  }

  @Test func oneThatFailsHalfwayIsKeptAsAVersionBehindTheOld() async {
    let host = await twoTurns(then: .events([.text("Un"), .failure(.init(.server, message: "down"))]))
    await host.chat.regenerate(host.id(1))
    #expect(await host.show() == ["a", "One", "The server reported an error: down", "b", "Two"])
    #expect(await host.chat.conversation.versions(of: host.id(1)).map(\.text) == ["One", "Un"])
  }

  @Test(arguments: [false, true]) func aPromptThatWaitsForANewVersionFollowsWhicheverStays(fails: Bool) async {
    let (events, server) = AsyncStream.makeStream(of: WireEvent.self)
    let host = await twoTurns(then: .open(events), .text("Three"))
    let old = await host.id(3)
    let asking = Task { [chat = host.chat] in await chat.regenerate(old) }
    while host.requests.count < 3 { await Task.yield() }
    let sending = Task { [chat = host.chat] in await chat.send("c", interrupting: false) }
    await host.wait(for: "c")
    await host.chat.select(version: 9, of: old)
    await host.chat.regenerate("none")
    server.yield(.text("Dos"))
    if fails { server.yield(.failure(.init(.cutOff))) }
    server.finish()
    await asking.value
    await sending.value
    #expect(
      await host.show() == ["a", "One", "b"] + (fails ? ["Two", "The answer broke off."] : ["Dos"]) + ["c", "Three"])
  }

  @Test func aVersionMayBePushed() async {
    let (events, server) = AsyncStream.makeStream(of: WireEvent.self)
    let host = await twoTurns(then: .silence)
    let listening = Task { [chat = host.chat] in await chat.receive(events: events) }
    for event in [.text("News"), .turnEnd] as [WireEvent] { server.yield(event) }
    await host.wait { $0.lastReply?.text == "News" && $0.lastReply?.isFinal == true }
    await host.chat.regenerate(host.id(3))
    #expect(await host.show().suffix(3) == ["Two", "Waiting…", "News"])
    server.yield(.text("Dos"))
    server.finish()
    await listening.value
    #expect(await host.chat.conversation.versions(of: host.id(3)).map(\.text) == ["Two", "Dos"])
  }

  @Test func aPromptHasVersionsWithinWhichAnswersHaveTheirs() async throws {
    let host = await twoTurns(then: .text("Dos"), .text("Three"))
    await host.chat.regenerate(host.id(3))
    let (first, second) = await (host.id(0), host.id(3))
    await host.chat.send(Conversation.Prompt("c"), replacing: first)
    #expect(await host.show() == ["c", "Three"])
    let reopened = Host(try await host.saved())
    #expect(await reopened.chat.conversation == host.chat.conversation)
    await reopened.chat.select(version: 0, of: first)
    #expect(await reopened.show() == ["a", "One", "b", "Dos"])
    await reopened.chat.select(version: 0, of: second)
    #expect(await reopened.show() == ["a", "One", "b", "Two"])
  }

  @Test func stopKeepsTheTextAndRetryKeepsThatAsAVersion() async {
    let (events, server) = AsyncStream.makeStream(of: WireEvent.self)
    let host = Host(responses: [.open(events), .text("Whole")])
    let sending = Task { [chat = host.chat] in await chat.send("Hi") }
    server.yield(.text("Part"))
    await host.wait(for: "Pa")
    await host.chat.stop()
    await sending.value
    #expect(await host.show() == ["Hi", "Part", "Stopped"])
    await host.chat.retry()
    await host.chat.retry()
    #expect(await host.show() == ["Hi", "Whole"])
    #expect(await host.chat.conversation.versions(of: host.id(1)).map(\.text) == ["Part", "Whole"])
  }

  @Test func theLastResultContinuesTheReply() async {
    let host = Host(responses: [
      .events([.toolCall(id: "a", name: "f"), .toolCall(id: "b", name: "f")]), .text("Both"),
    ])
    await host.chat.send("Hi")
    await host.chat.setResult(.init(output: "1"), ofCall: "a")
    #expect(host.requests.count == 1)
    await host.chat.setResult(.init(output: "2", isError: true), ofCall: "b")
    #expect(await host.show().last == "Both")
    #expect(host.front.rows.map(\.format.isFailure) == [false, false, true, false, false])
  }
}
