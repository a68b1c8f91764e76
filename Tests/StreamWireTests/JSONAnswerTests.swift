import StreamWire
import Testing

@Suite struct JSONAnswerTests {
  private static let reasons = String(repeating: "    \"the moon pulls the sea\",\n", count: 12)

  @Test func aModelsOwnJSONStreamsIfAsked() {
    let start = "{\n  \"id\": 1,\n  \"moon\": \"round\",\n  \"tides\": [\n"
    var decoder = WireDecoder(streamsJSONAnswers: true)
    #expect(decoder.decode(start.utf8) == [.text(start)])
    var waiting = WireDecoder()
    #expect(waiting.decode(start.utf8).isEmpty)
    #expect(waiting.decode("]}".utf8) + waiting.finish() == [.jsonAnswer(start + "]}"), .end])
  }

  @Test(arguments: ["answer", "content", "text", "response", "message", "result", "data", "steps", "choices", "output"])
  func itStreamsWhateverItsKeys(key: String) {
    let starts = [
      "{\n  \"\(key)\": \"yes\",\n  \"reasons\": [\n\(Self.reasons)", "{\n  \"\(key)\": [\n\(Self.reasons)",
      "{\n  \"\(key)\": [\n    {\"title\": \"Moon\"},\n" + Self.reasons,
      "{\n  \"\(key)\": \"" + String(repeating: "The moon pulls. ", count: 1100),
    ]
    for start in starts {
      var decoder = WireDecoder(streamsJSONAnswers: true)
      #expect(decoder.decode(start.utf8) == [.text(start)], "\(start.prefix(60))")
    }
  }

  @Test func aBodyWithAGatewaysOwnKeyIsStillABody() {
    let body =
      "{\n \"trace\": \"f3a9\",\n \"choices\": [{\"message\": {\"content\": \"Hi\"}, \"finish_reason\": \"stop\"}]}"
    var decoder = WireDecoder(streamsJSONAnswers: true)
    #expect(body.utf8.flatMap { decoder.decode([$0]) }.first == .text("Hi"))
  }

  @Test func aBodyThatWasTakenForAnAnswerIsReadAgainAtItsEnd() {
    let body =
      "{\n \"a\": 1,\n \"b\": 2,\n \"choices\": [{\"message\": {\"content\": \"Hi\"}, \"finish_reason\": \"length\"}]}"
    let decoded = Decoded(body, streamsJSONAnswers: true)
    #expect(decoded.parts == ["Hi"] && decoded.events.contains(.finish(.length)))
  }

  @Test(arguments: [2, 5])
  func aModelsJSONLinesAreItsAnswer(count: Int) {
    let lines = (1...count).map { "{\"pier\": \($0)}\n" }.joined()
    #expect(Decoded(lines).parts == [lines] && Decoded(lines, streamsJSONAnswers: true).parts == [lines])
    #expect(Decoded("{\"delta\":\"Low \"}\n{\"delta\":\"tide\"}\n").failures.map(\.kind) == [.unknownFormat])
  }
}
