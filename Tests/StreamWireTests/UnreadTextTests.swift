import Foundation
import StreamWire
import TestSupport
import Testing

@Suite struct UnreadTextTests {
  private static let recordings = (Project.files(in: "Corpus/providers") + Project.files(in: "Corpus/agents")).filter {
    !$0.hasSuffix(".expected") && !$0.hasSuffix("openai-chat-tool.sse")
  }

  /// Each key, each type of event and each name of one in turn gets a spelling that no reader knows.
  @Test(arguments: recordings)
  func noRenamingLosesTextInSilence(path: String) throws {
    let input = String(decoding: try Project.bytes(at: path), as: UTF8.self)
    let words = Decoded(input).parts.filter { !$0.hasPrefix("[") }.flatMap { $0.split { !$0.isLetter } }
    let keys = input.matches(of: /"(\w+)":/).map { (String($0.0), "\"new\($0.1.count)\":") }
    let types = input.matches(of: /("(?:type|event|event_type|kind|sessionUpdate)": ?)"[^"]+"/).map {
      (String($0.0), "\($0.1)\"new\"")
    }
    let names = input.matches(of: /(?m)^event: .+$/).map { (String($0.0), "event: new") }
    #expect(!words.isEmpty)
    for (old, new) in Dictionary(keys + types + names, uniquingKeysWith: { first, _ in first }) {
      let changed = input.replacingOccurrences(of: old, with: new)
      let renamed = Decoded(changed)
      let text = renamed.parts.joined()
      let isTold = !renamed.failures.isEmpty || !renamed.warnings.isEmpty || renamed.events.contains(.textReset)
      #expect(isTold || text == changed || words.allSatisfy { text.contains($0) }, "with \(old) renamed")
    }
  }

  @Test(arguments: [
    (#"{"type":"text-delta","body":{"words":"Low tide."}}"#, "/body/words"),
    (#"{"choices":[{"delta":{"words":"Low tide."},"finish_reason":"stop"}]}"#, "/choices/0/delta/words"),
    (#"{"id":"a1","pieces":[{"a/b":"Low "},{"a/b":"tide."}]}"#, "/pieces/*/a~1b"),
  ])
  func thePointerThatIsNamedReadsTheText(event: String, pointer: String) throws {
    let failure = try #require(Decoded(events: [event, "[DONE]"]).failures.first)
    #expect(failure.kind == .unknownFormat && failure.message.contains(pointer))
    #expect(Decoded("data: \(event)\n\n", format: try #require(WireFormat(textAt: pointer))).parts == ["Low tide."])
  }

  @Test func anUnknownEventCountsOnlyIfItOutweighsTheAnswer() {
    func warnings(beside answer: String) -> [String] {
      let delta = #"{"type":"text-delta","delta":"\#(answer)"}"#
      return Decoded(events: [delta, #"{"type":"aside","note":"at the pier"}"#, #"{"type":"finish"}"#]).warnings
    }
    #expect(warnings(beside: "Low tide is at noon.") == [])
    #expect(warnings(beside: "Low") == ["some text was not read; try --text-at /note"])
  }

  @Test func anEmptyAnswerIsNoUnreadOne() {
    let chunk =
      #"{"id":"c-1","model":"big one","provider":"A B","choices":[{"delta":{"role":"assistant"},"finish_reason":"stop"}]}"#
    #expect(Decoded(events: [chunk, "[DONE]"]).events == [.finish(.complete), .end])
  }

  @Test func aLineThatLacksItsFieldIsTold() {
    #expect(Decoded("data: Low\nand high\n\ndata: tide\n\n").parts == ["data: Low\nand high\n\ndata: tide\n\n"])
    #expect(Decoded("data: Low\n\ndata: tide\nand high\n\n").warnings == ["skipped 1 malformed event"])
  }

  @Test func aBetterReaderTakesOverWhileNothingHasShown() {
    let chunk = #"{"choices":[{"delta":{"content":"Low tide."},"finish_reason":"stop"}]}"#
    #expect(Decoded(events: [#"{"type":"start"}"#, chunk]).parts == ["Low tide."])
  }
}
