import MDChat
import MDView
import StreamWire
import TestSupport
import Testing

@Suite(.timeLimit(.minutes(5))) struct DeliveryConversationTests {
  private static func chunk(_ id: Int, _ text: String) -> [UInt8] {
    Array("id: \(id)\ndata: {\"choices\":[{\"delta\":{\"content\":\"\(text)\"}}]}\n\n".utf8)
  }

  private static let done = Array("data: [DONE]\n\n".utf8)

  @Test func aPromptHasADateAndFiles() async throws {
    let host = Host(responses: [.text("Seen")])
    let file = WireEvent.Attachment(address: nil, mediaType: "image/png", name: "pot.png")
    await host.chat.send(Conversation.Prompt("Look", timestamp: 90, attachments: [file]))
    #expect(await host.show() == ["Look", "Image pot.png (image/png)", "Seen"])
    #expect(host.front.rows[0].timestamp == 90 && host.front.rows[0].prompt?.delivery == .sent)
    #expect(try await host.saved() == host.chat.conversation)
  }

  @Test func anEarlierPromptIsSentAgainInItsPlace() async {
    let host = Host(responses: [.unavailable, .text("Two"), .text("One")])
    await host.chat.send("a")
    await host.chat.send("b")
    #expect(await host.show() == ["a", "Not sent", "The server is not available.", "b", "Two"])
    await host.chat.retry(host.id(0))
    #expect(await host.show() == ["a", "One", "b", "Two"])
    #expect(host.requests.last == ["a"])
  }

  @Test func promptsThatDoNotInterruptWaitTheirTurn() async throws {
    let (events, server) = AsyncStream.makeStream(of: WireEvent.self)
    let host = Host(responses: [.open(events), .text("Two"), .text("Three")])
    var tasks: [Task<Void, Never>] = []
    for text in ["a", "b", "c"] {
      tasks.append(Task { [chat = host.chat] in await chat.send(.init(text), interrupting: false) })
      await host.wait(for: text)
    }
    #expect(await Host(try host.saved()).show().suffix(2) == ["c", "Not sent"])
    server.yield(.text("One"))
    server.finish()
    for task in tasks { await task.value }
    #expect(await host.show() == ["a", "One", "b", "Two", "c", "Three"])
    #expect(host.requests[1] == ["a", "One", "b"])
  }

  @Test func aThrownErrorIsTypedAndKept() async {
    let host = Host()
    await host.chat.send("a")
    let failure = await host.chat.conversation.lastReply?.failure
    #expect(failure?.kind == .connection && failure?.underlying is Dropped)
    #expect(await host.show().last == "The connection failed.")
    let format = host.front.rows[2].format
    #expect(ViewTheme.light.look(of: host.front.rows[2].runs[0], in: format).color == ViewTheme.light.error)
  }

  @Test func aReplyByItselfHasARowForItsFailureOrItsLimit() {
    var presentation = Presentation()
    presentation.update(to: Reply([.failure(.init(.http(401), message: "bad key")), .end]))
    #expect(presentation.outline == ["status: The server refused access: bad key"])
    presentation.update(to: Reply([.text("So"), .finish(.length), .end]))
    #expect(presentation.outline.last == "status: The answer reached its length limit.")
  }

  @Test func reconnectionCountsCardsAsProgressAndOutlastsABusyServer() async {
    let attempts = Locked(0)
    let chat = LiveConversation(clock: SkippingClock()) { _, live in
      await live.receive(events: source([], drops: true)) { _ in
        let attempt = attempts.withLock {
          $0 += 1
          return $0
        }
        guard attempt.isMultiple(of: 2) else { throw WireEvent.Failure(.http(503)) }
        return source(
          [.card(id: "k", body: #"{"elements":[{"type":"text","text":"Step \#(attempt)"}]}"#)], drops: attempt < 30)
      }
    }
    await chat.send("Go")
    #expect(await Host(chat.conversation).show() == ["Go", "Step 30"])
  }

  @Test func aReplyThatWasSavedInFlightGoesOn() async throws {
    let (bytes, server) = AsyncStream.makeStream(of: [UInt8].self)
    var options = LiveReply.Options()
    options.pace = .adaptive
    let chat = LiveConversation(options: options, clock: StoppedClock()) { _, live in await live.receive(bytes: bytes) }
    let sending = Task { await chat.send("Tea?") }
    server.yield(Self.chunk(1, "Steep it ") + Self.chunk(2, "for **four whole mi"))
    for await conversation in await chat.updates() where conversation.lastReply?.text.isEmpty == false { break }
    #expect(await chat.conversation.lastReply?.text.contains("whole") == false)
    let host = Host(try await Host(chat.conversation).saved())
    sending.cancel()
    #expect(await host.show() == ["Tea?", "Steep it for four whole mi", "Stopped"])
    await host.chat.resume { request, live, point in
      #expect(request.messages.count == 1 && point.lastEventID == "2" && point.text.hasSuffix("whole mi"))
      await live.receive(bytes: source([Self.chunk(2, "for **four whole mi"), Self.chunk(3, "nutes**."), Self.done]))
    }
    #expect(await host.show() == ["Tea?", "Steep it for four whole minutes."])
    #expect(await !host.chat.conversation.canResume)
  }

  @Test(arguments: [(["St", "eep", " it."], "Steep it."), (["St", "ir."], "SteStir.")])
  func aServerThatStartsAgainRepeatsAndLosesNothing(deltas: [String], text: String) async {
    let chat = LiveConversation(clock: SkippingClock()) { _, live in
      await live.receive(bytes: source([Self.chunk(1, "St"), Self.chunk(2, "e")], drops: true))
    }
    await chat.send("Tea?")
    await chat.resume { _, live, _ in await live.receive(bytes: source(zip(1..., deltas).map(Self.chunk) + [Self.done]))
    }
    #expect(await chat.conversation.lastReply?.text == text)
  }

  @Test func aReplyThatLostItsConnectionGoesOn() async {
    let chat = LiveConversation(clock: SkippingClock()) { _, live in
      await live.receive(bytes: source([Self.chunk(7, "Ste")], drops: true))
    }
    await chat.send("Tea?")
    await chat.resume { _, live, point in
      await live.receive(bytes: source([Self.chunk(8, "ep after \(point.lastEventID ?? "")"), Self.done]))
    }
    #expect(await Host(chat.conversation).show() == ["Tea?", "Steep after 7"])
  }
}

/// No frame after the first ever comes.
private struct StoppedClock: Clock {
  let now = ContinuousClock.now
  let minimumResolution = Duration.zero

  func sleep(until deadline: ContinuousClock.Instant, tolerance: Duration?) async throws {
    let (never, continuation) = AsyncStream.makeStream(of: Void.self)
    for await _ in never {}
    continuation.finish()
    throw CancellationError()
  }
}
