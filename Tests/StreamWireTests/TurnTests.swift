import StreamWire
import TestSupport
import Testing

@Suite struct TurnTests {
  private static let twice = [
    "agents/claude-code.ndjson", "agents/codex.ndjson", "agents/gemini-cli.ndjson", "agents/opencode.ndjson",
    "agents/pi.ndjson", "agents/cursor.ndjson", "agents/acp.ndjson", "providers/anthropic.sse",
    "providers/ollama.ndjson",
    "providers/openai-responses.sse", "providers/openai-chat-body.json", "providers/dashscope.sse", "providers/tgi.sse",
  ]

  private func recording(_ name: String) throws -> String {
    String(decoding: try Project.bytes(at: "Corpus/" + name), as: UTF8.self)
  }

  /// The same recording as a later turn, whose messages have other ids and whose events are not replays.
  private func later(_ turn: String) -> String {
    turn.replacing(/("(?:id|messageId|request_id)": ?")/) { "\($0.1)later" }
  }

  @Test(arguments: twice)
  func aLaterTurnShowsAndItsCountsAddUp(name: String) throws {
    let first = try recording(name)
    let (once, both) = (Decoded(first), Decoded(first + "\n" + later(first)))
    #expect(both.parts == once.parts + once.parts && both.failures == [] && both.warnings == [])
    #expect(both.events.firstIndex(of: .end) == both.events.count - 1)
    func tokens(_ decoded: Decoded) -> Int? {
      decoded.events.compactMap { if case .usage(let usage) = $0 { usage.outputTokens } else { nil } }.last
    }
    #expect(tokens(both) == tokens(once).map { $0 * 2 })
  }

  @Test(arguments: twice)
  func aLaterTurnNeedsItsOwnEnd(name: String) throws {
    let first = try recording(name)
    let cut = first + "\n" + later(first).prefix(first.count / 2)
    #expect(Decoded(cut).failures.map(\.kind) == [.cutOff])
  }

  @Test(arguments: [
    "providers/anthropic.sse", "providers/openai-responses.sse", "agents/codex.ndjson", "agents/ag-ui.sse",
  ])
  func aTurnThatIsCutOffByTheNextIsTold(name: String) throws {
    let whole = try recording(name)
    let lines = whole.split(separator: "\n", omittingEmptySubsequences: false)
    let starts = lines.indices.map { lines[..<$0].joined(separator: "\n") + "\n\n" }
    let cut = try #require(starts.first { !Decoded($0).parts.isEmpty && !Decoded($0).failures.isEmpty })
    let both = Decoded(cut + later(whole))
    #expect(both.failures.map(\.kind) == [.cutOff] && both.parts == Decoded(cut).parts + Decoded(whole).parts)
  }

  @Test(arguments: [true, false])
  func aTurnThatCountsAnewIsNoReplay(hasIDs: Bool) {
    func turn(_ last: String) -> String {
      let events = [#""start""#, #""text-delta","delta":"The ""#, #""text-delta","delta":"\#(last)""#, #""finish""#]
      return events.enumerated().map { number, rest in
        hasIDs ? "id: \(number)\ndata: {\"type\":\(rest)}\n\n" : "data: {\"seq\":\(number),\"type\":\(rest)}\n\n"
      }.joined()
    }
    let two = Decoded(turn("ferry") + turn("bus"))
    #expect(two.parts == ["The ferry", "The bus"] && two.failures == [])
    #expect(Decoded(turn("ferry") + turn("ferry")).parts == ["The ferry"])
  }

  @Test func aResponseThatGoesOnAfterAReconnectionIsTheSameTurn() {
    func response(_ text: String) -> String {
      #"data: {"type":"message_start","message":{"content":[{"type":"text","text":"\#(text)"}]}}\#n\#n"#
    }
    var decoder = WireDecoder()
    _ = decoder.decode(response("Lo").utf8)
    decoder.prepareToReconnect()
    #expect(decoder.decode(response("w").utf8) == [.text("w")])
  }

  @Test(arguments: twice)
  func aHostMayStopAtTheFirstTurn(name: String) throws {
    let first = try recording(name)
    var decoder = WireDecoder()
    decoder.endsAtFirstTurn = true
    #expect(decoder.decode((first + "\n" + later(first)).utf8) == Decoded(first).events)
    #expect(decoder.finish() == [])
  }

  @Test(arguments: [
    ("cancelled", WireEvent.failure(.init(.cutOff, message: "the answer was cancelled"))),
    ("ABORTED", .failure(.init(.cutOff, message: "the answer was cancelled"))), ("input-required", .finish(.waiting)),
    ("maxTokens", .finish(.length)), ("error_max_turns", .failure(.init(.server, message: "error_max_turns"))),
    ("bored", .finish(.other("bored"))),
  ])
  func everyReaderKnowsTheSameWords(word: String, expected: WireEvent) {
    let events = [
      #"{"choices":[{"delta":{},"finish_reason":"\#(word)"}]}"#, #"{"type":"finish","finishReason":"\#(word)"}"#,
      #"{"type":"RUN_FINISHED","outcome":{"type":"\#(word)"}}"#,
      #"{"done":true,"response":"","done_reason":"\#(word)"}"#,
    ]
    for event in events { #expect(Decoded(events: [event]).events.first == expected, "\(event)") }
  }

  @Test(arguments: [
    ("id: 2\n\n", "2"), ("id:\n\n", nil), ("id: 2\0\n\n", "1"), ("id: 2\ndata: {", "1"), ("data: {}\n\n", "1"),
  ])
  func theLastIDIsThatOfTheHTMLStandard(block: String, expected: String?) {
    var decoder = WireDecoder()
    _ = decoder.decode(("id: 1\nretry: 5\ndata: {\"type\":\"start\"}\n\nretry: +70\n" + block).utf8)
    decoder.prepareToReconnect()
    _ = decoder.decode("data: {\"type\":\"start\"}\n\n".utf8)
    #expect(decoder.lastEventID == expected && decoder.retryDelay == .milliseconds(5))
  }
}
