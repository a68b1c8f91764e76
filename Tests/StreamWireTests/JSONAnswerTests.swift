import StreamWire
import Testing

@Suite struct JSONAnswerTests {
  @Test func aModelsOwnJSONStreamsIfAsked() {
    let start = "{\n  \"id\": 1,\n  \"moon\": \"round\",\n  \"tides\": ["
    var decoder = WireDecoder(streamsJSONAnswers: true)
    #expect(decoder.decode(start.utf8) == [.text(start)])
    var waiting = WireDecoder()
    #expect(waiting.decode(start.utf8).isEmpty)
    #expect(waiting.decode("]}".utf8) + waiting.finish() == [.jsonAnswer(start + "]}"), .end])
  }

  @Test func aBodyWithAGatewaysOwnKeyIsStillABody() {
    let body =
      "{\n \"trace\": \"f3a9\",\n \"choices\": [{\"message\": {\"content\": \"Hi\"}, \"finish_reason\": \"stop\"}]}"
    var decoder = WireDecoder(streamsJSONAnswers: true)
    #expect(body.utf8.flatMap { decoder.decode([$0]) }.first == .text("Hi"))
  }
}
