import StreamWire
import TestSupport
import Testing

@Suite struct MessageTests {
  private static let call = #"{"type":"TOOL_CALL_START","toolCallId":"c","toolCallName":"dig"}"#

  private static func delta(_ id: String, _ text: String) -> String {
    #"{"type":"TEXT_MESSAGE_CONTENT","messageId":"\#(id)","delta":"\#(text)"}"#
  }

  private static func end(_ id: String) -> String { #"{"type":"TEXT_MESSAGE_END","messageId":"\#(id)"}"# }

  private static func whole(_ id: String, _ text: String) -> String {
    #"{"type":"MESSAGES_SNAPSHOT","messages":[{"id":"\#(id)","role":"assistant","content":"\#(text)"}]}"#
  }

  private func parts(_ events: [String]) -> [String] { Decoded(events: events + [#"{"type":"RUN_FINISHED"}"#]).parts }

  @Test func messagesThatAreShuffledEachShowOnceAndUnbroken() {
    var generator = SeededGenerator(seed: 3)
    for _ in 0..<100 {
      let words = ["a", "b", "c"].map { id in (0..<generator.number(1...5)).map { "\(id)\($0). " } }
      var streams = zip(["a", "b", "c"], words).map { id, words in
        words.map { Self.delta(id, $0) } + [Self.end(id), Self.whole(id, words.joined())]
      }
      var events: [String] = []
      while !streams.isEmpty {
        let index = generator.number(0...streams.count - 1)
        events.append(streams[index].removeFirst())
        streams.removeAll(where: \.isEmpty)
      }
      #expect(parts(events).sorted() == words.map { $0.joined() }, "\(events)")
    }
  }

  @Test(arguments: [
    ([delta("a", "Low "), whole("a", "Low tide")], ["Low tide"]),
    ([delta("a", "\\nLow tide "), end("a"), whole("a", "Low tide")], ["\nLow tide "]),
    ([delta("a", "Low tide"), end("a"), whole("other", "Low tide")], ["Low tide"]),
    ([delta("a", "Low tide"), end("a"), whole("a", "High tide")], ["High tide"]),
    ([delta("a", "Low tide"), end("a"), whole("a", "No")], ["No"]),
    ([delta("a", "Low ti"), whole("a", "Low"), delta("a", "de")], ["Low tide"]),
    ([delta("a", "Low"), end("a"), delta("b", "Next"), end("b"), whole("a", "High")], ["Low", "Next", "High"]),
    ([delta("a", "Low"), end("a"), delta("a", "More")], ["Low", "More"]),
    ([delta("a", "潮"), call, delta("a", "汐"), end("a")], ["潮汐", "[dig]"]),
    ([delta("a", "好。"), call, delta("a", "完"), end("a")], ["好。", "[dig]", "完"]),
    ([delta("a", "Lo"), call, delta("a", "w"), end("a")], ["Low", "[dig]"]),
    ([delta("a", "I will dig."), call, delta("a", "Done."), end("a")], ["I will dig.", "[dig]", "Done."]),
    ([delta("a", "```\\na.\\n"), call, delta("a", "```"), end("a")], ["```\na.\n```", "[dig]"]),
  ])
  func copiesAndCallsFindTheirPlaces(events: [String], expected: [String]) {
    #expect(parts(events) == expected)
  }

  @Test func aMessageThatNeverEndsGivesWayBetweenItsBlocks() {
    let long = String(repeating: "b", count: 300_000)
    let events = [Self.delta("a", "Lo"), Self.delta("b", long), Self.delta("a", "w\\n\\n"), Self.delta("a", "Tide")]
    #expect(parts(events) == ["Low\n\n", long, "Tide"])
  }

  @Test func whatWaitsIsNotLostWhenTheStreamIsCutOrStopped() {
    let events = [Self.delta("a", "Lo"), Self.delta("b", "High")]
    #expect(Decoded(events: events).parts == ["Lo", "High"])
    var decoder = WireDecoder()
    _ = decoder.decode(events.map { "data: \($0)\n\n" }.joined().utf8)
    #expect(decoder.stop() == [.partEnd, .text("High")])
  }
}
