import MDChat
import MDView
import StreamWire
import TestSupport
import Testing

@Suite(.timeLimit(.minutes(5))) struct SpeakerConversationTests {
  private static let label = "Tea desk (human agent)"
  private static let joining: [WireEvent] = [
    .handoff(.requested(reason: nil)), .handoff(.agentJoined(name: "Tea desk")), .text("Hello."),
  ]
  private static let joined = ["Help", "Waiting for a person.", "Tea desk joined.", label, "Hello."]

  @Test func aPersonStaysTheAuthorUntilTheHandoffEnds() async throws {
    let host = Host(responses: [
      .events(Self.joining), .text("Which pot?"), .events([.handoff(.ended(reason: nil)), .text("Back.")]),
    ])
    await host.chat.send("Help")
    await host.chat.send("Cold tea")
    #expect(try await host.saved().speaker == .agent(name: "Tea desk"))
    await host.chat.send("Thanks")
    #expect(
      await host.show() == Self.joined + ["Cold tea", Self.label, "Which pot?", "Thanks", "Back to the AI.", "Back."])
    #expect(host.front.rows.dropLast().last?.format.author == .model)
  }

  @Test func aPersonIsNotStoppedAndGoesOnBelowTheUsersMessage() async {
    let (events, server) = AsyncStream.makeStream(of: WireEvent.self)
    let host = Host(responses: [.open(events), .silence])
    let first = Task { [chat = host.chat] in await chat.send("Help") }
    for event in Self.joining { server.yield(event) }
    await host.wait(for: "Hello.")
    #expect(await !host.chat.conversation.isAnswering)
    await host.chat.send("Cold tea")
    #expect(await host.show() == Self.joined + ["Cold tea"])
    #expect(await !host.chat.conversation.canRetry)
    server.yield(.text("Which pot?"))
    server.finish()
    await first.value
    #expect(await host.show() == Self.joined + ["Cold tea", Self.label, "Which pot?"])
  }

  @Test func aServerPushesTurnsThatNobodyAskedFor() async {
    let (events, server) = AsyncStream.makeStream(of: WireEvent.self)
    let host = Host(responses: [.silence])
    let listening = Task { [chat = host.chat] in await chat.receive(events: events) }
    for event in [.text("Welcome."), .end] as [WireEvent] { server.yield(event) }
    await host.wait { $0.lastReply?.isFinal == true }
    await host.chat.send("Help")
    for event in Self.joining + [.turnEnd, .text("Still there?"), .turnEnd] { server.yield(event) }
    server.finish()
    await listening.value
    #expect(await host.show() == ["Welcome."] + Self.joined + [Self.label, "Still there?"])
    #expect(await host.chat.conversation.messages.count == 4)
  }

  @Test func aPersonKeepsTheFloorInAnotherVersion() async {
    let host = Host(responses: [.text("One"), .events(Self.joining), .text("Which pot?")])
    await host.chat.send("Help")
    await host.chat.regenerate(host.id(1))
    await host.chat.select(version: 0, of: host.id(1))
    await host.chat.send("Cold tea")
    #expect(await host.show() == ["Help", "One", "Cold tea", Self.label, "Which pot?"])
  }

  @Test func theModelCanBeStoppedOnceItHasTheFloorAgain() async {
    let (events, server) = AsyncStream.makeStream(of: WireEvent.self)
    let host = Host(responses: [.open(events), .silence])
    let first = Task { [chat = host.chat] in await chat.send("Help") }
    for event in Self.joining { server.yield(event) }
    await host.wait(for: "Hello.")
    await host.chat.send("Thanks")
    for event in [.handoff(.ended(reason: nil)), .text("Well")] as [WireEvent] { server.yield(event) }
    await host.wait(for: "Well")
    #expect(await host.chat.conversation.isAnswering)
    await host.chat.stop()
    await first.value
    #expect(await host.show().suffix(2) == ["Well", "Stopped"])
  }

  @Test func aSocketThatBreaksHasARow() async {
    let host = Host()
    await host.chat.receive(events: source([.text("Hi."), .finish(.complete), .end], drops: true))
    #expect(await host.show() == ["Hi.", "The connection failed."])
  }

  @Test func aMessageThatTheHostAddsDoesNotEndTheHandoff() async {
    let host = Host(responses: [.events(Self.joining)])
    await host.chat.send("Help")
    await host.chat.insert(.reply("A notice"))
    #expect(await host.chat.conversation.speaker == .agent(name: "Tea desk"))
  }
}
