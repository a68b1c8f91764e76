import MDChat
import StreamWire
import TestSupport
import Testing

@Suite(.timeLimit(.minutes(2))) struct LiveReplyTests {
  private static let events =
    ["one ", "twö ", "one ", "four"].enumerated().map {
      "retry: 70\nid: \($0)\ndata: {\"choices\":[{\"delta\":{\"content\":\"\($1)\"}}]}\n\n"
    }
    + ["data: [DONE]\n\n"]

  @MainActor @Test func oneSourceReachesASequenceACallbackAndAModel() async {
    let (live, model) = (LiveReply(clock: SkippingClock()), ReplyModel())
    let last = Locked("")
    let text = String(repeating: "word ", count: 100)
    let unread = await live.updates()
    let callback = await live.onUpdate { reply in last.withLock { $0 = reply.text } }
    async let final = live.receive(text: source([text]))
    await model.follow(live)
    await callback.value
    #expect(await final.status == .finished)
    #expect(model.reply.text == text && last.withLock { $0 } == text)
    // The slowest observer of all gets one update, with all the text.
    var seen: [String] = []
    for await reply in unread { seen.append(reply.text) }
    #expect(seen == [text])
  }

  @Test func aHostEndsTheReplyWithItsOwnFailure() async {
    let failure = WireEvent.Failure(.server, message: "HTTP 502")
    let source = AsyncThrowingStream<[UInt8], any Error> { $0.finish(throwing: failure) }
    let reply = await LiveReply().receive(bytes: source) { _ in
      Issue.record("It reconnected")
      return source
    }
    #expect(reply.failure == failure && reply.isFinal)
  }

  @Test func repliesHaveIDsOfTheirOwnAndCompareByContent() {
    var (left, right) = (Reply(id: "r"), Reply(id: "r"))
    left.apply(.text("ab"))
    right.apply(.text("a"))
    #expect(left != right && Reply().id != Reply().id)
    right.apply(.text("b"))
    #expect(left == right)
  }

  @Test func cancellingKeepsThePartialAnswer() async {
    let live = LiveReply(clock: SkippingClock())
    let (text, feed) = AsyncStream.makeStream(of: String.self)
    let task = Task { await live.receive(text: text) }
    feed.yield("Half an **answ")
    for await reply in await live.updates() where reply.status == .generating { task.cancel() }
    let reply = await task.value
    #expect(reply.status == .cancelled && reply.text == "Half an **answ")
  }

  @Test func nothingIsRepeatedOrLostWhereverTheConnectionDrops() async {
    let bytes = Array(Self.events.joined().utf8)
    for cut in 0..<bytes.count - 3 {
      let reply = await LiveReply(clock: SkippingClock()).receive(bytes: source(Array(bytes[..<cut]), drops: true)) {
        point in
        // This server sends the last event that was seen again.
        source(Array(Self.events[(point.lastEventID.flatMap { Int($0) } ?? 0)...].joined().utf8))
      }
      #expect(reply.status == .finished && reply.text == "one twö one four", "cut at \(cut)")
    }
  }

  @Test func backoffHonoursRetryAndIsBounded() async {
    var options = LiveReply.Options()
    let (reports, sink) = AsyncStream.makeStream(of: LiveReply.Telemetry.self)
    (options.backoff.attemptLimit, options.backoff.longestDelay) = (3, .milliseconds(200))
    options.telemetry = { event in
      sink.yield(event)
      if case .ended = event { sink.finish() }
      throw Dropped()
    }
    let reply = await LiveReply(options: options, clock: SkippingClock()).receive(
      bytes: source([Array(Self.events[0].utf8)])
    ) { point in
      #expect(point.text == "one ")
      throw Dropped()
    }
    let delays = await reports.reduce(into: [Duration]()) {
      if case .reconnecting(_, let delay) = $1 { $0.append(delay) }
    }
    #expect(delays == [70, 140, 200].map { .milliseconds($0) })
    #expect(reply.failure?.kind == .connection && reply.text == "one ")
  }

  @Test func aSinkThatNeverReturnsDoesNotStallTheReply() async {
    var options = LiveReply.Options()
    let (gate, key) = AsyncStream.makeStream(of: Void.self)
    defer { key.finish() }
    options.telemetry = { _ in for await _ in gate {} }
    let cards = (0..<200).map { "data: {\"type\":\"card-start\",\"id\":\"\($0)\"}\n\n" } + ["data: [DONE]\n\n"]
    let reply = await LiveReply(options: options, clock: SkippingClock()).receive(
      bytes: source(cards.map { Array($0.utf8) }))
    #expect(reply.status == .finished && reply.parts.count == 200)
  }
}
