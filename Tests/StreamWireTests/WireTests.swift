import Foundation
import MDJSON
import StreamWire
import TestSupport
import Testing

@Suite struct WireTests {
  /// With adjacent texts joined.
  private func events(_ pieces: [[UInt8]], format: WireFormat = .auto) -> [WireEvent] {
    var decoder = WireDecoder(format: format)
    return (pieces.flatMap { decoder.decode($0) } + decoder.finish()).reduce(into: []) { all, event in
      switch (all.last, event) {
      case (.text(let old), .text(let new)): all[all.count - 1] = .text(old + new)
      case (.reasoning(let old), .reasoning(let new)): all[all.count - 1] = .reasoning(old + new)
      default: all.append(event)
      }
    }
  }

  private func events(_ text: String) -> [WireEvent] { events([Array(text.utf8)]) }

  private func chunk(_ content: String) -> String { #"data: {"choices":[{"delta":{"content":"\#(content)"}}]}\#n\#n"# }

  @Test(
    arguments: (Project.files(in: "Corpus/providers") + Project.files(in: "Corpus/agents")).filter {
      !$0.hasSuffix(".expected") && !$0.hasSuffix("json-answer.json")
    })
  func aRecordingReadsTheSameHoweverItIsCutOrSaved(path: String) throws {
    let bytes = try Project.bytes(at: path)
    let (text, expected) = (String(decoding: bytes, as: UTF8.self), events([bytes]))
    #expect(expected.contains(.end) && !expected.contains { if case .failure = $0 { true } else { false } })
    #expect(events(bytes.map { [$0] }) == expected)
    #expect(events([[0xFF, 0xFE] + text.utf16.flatMap { [UInt8($0 & 0xFF), UInt8($0 >> 8)] }]) == expected)
    let unix = text.replacingOccurrences(of: "\r\n", with: "\n")
    for lineEnd in ["\r\n", path.hasSuffix("headers.sse") ? "\n" : "\r"] {
      #expect(events("\u{FEFF}" + unix.replacingOccurrences(of: "\n", with: lineEnd)) == expected)
    }
  }

  @Test(arguments: [
    "[a](b)\n", "{x} is a set\n", "data: is a word\nand more\n", ": a colon\ntext\n", "0: zero\n",
    "HTTP is a protocol\n",
  ])
  func markdownIsNeverTakenForAProtocol(text: String) {
    #expect(events(text.cut(every: 1)) == [.text(text), .end])
  }

  @Test func plainTextIsNotHeldBack() {
    var decoder = WireDecoder()
    #expect(decoder.decode("Hi".utf8) == [.text("Hi")])
  }

  @Test func anEventThatOnlyLooksLikeTheLastIsStillParsed() {
    let sly = #"data: {"choices":[{"delta":{"content":"b","reasoning":"c"}}]}\#n\#n"#
    #expect(events(chunk("a") + chunk(#"\"\n"#) + sly).prefix(3) == [.text("a\"\n"), .reasoning("c"), .text("b")])
  }

  @Test func paddingMayDifferWhereNothingElseMay() {
    func padded(_ text: String, _ rest: String) -> String {
      #"data: {"choices":[{"delta":{"content":"\#(text)"}}],"obfuscation":"\#(rest)}\#n\#n"#
    }
    let all = events(padded("a", #"x""#) + padded("b", #"y\"z""#) + padded("c", #"","usage":{"prompt_tokens":1}"#))
    #expect(all.prefix(2) == [.text("abc"), .usage(.init(inputTokens: 1))])
  }

  @Test(arguments: [
    (
      #"{"candidates":[{"content":{"parts":[{"functionCall":{"name":"f"}}]},"finishReason":"STOP"}]}"#,
      WireEvent.finish(.toolCalls)
    ),
    (#"{"done":true,"done_reason":"stop","message":{"tool_calls":[{"function":{"name":"f"}}]}}"#, .finish(.toolCalls)),
    (#"{"candidates":[{"finishReason":"IMAGE_RECITATION"}]}"#, .finish(.filtered)),
    (
      #"{"candidates":[{"finishReason":"MALFORMED_FUNCTION_CALL","finishMessage":"bad call"}]}"#,
      .failure(.init(.server, message: "bad call"))
    ),
    (#"{"choices":[],"x_groq":{"error":"over_capacity"}}"#, .failure(.init(.server, message: "over_capacity"))),
    (#"{"choices":[{"delta":{"audio":{"transcript":"Hi"}}}]}"#, .text("Hi")),
    (#"{"choices":[{"delta":{"function_call":{"name":"f"}}}]}"#, .toolCall(id: "call-1", name: "f")),
    (
      #"{"object":"response","status":"cancelled","output":[]}"#,
      .failure(.init(.cutOff, message: "the answer was cancelled"))
    ),
    (
      #"{"object":"response","output":[{"type":"custom_tool_call","id":"i","name":"f","input":"x"}]}"#,
      .toolArgumentsEnd(id: "i", json: "x")
    ),
    (#"{"object":"response","output":[{"type":"computer_call","id":"i","call_id":"c"}]}"#, .finish(.toolCalls)),
    (#"{"type":"message_delta","delta":{"stop_reason":"pause_turn"}}"#, .finish(.other("pause_turn"))),
  ])
  func lessCommonEventsAreRead(json: String, expected: WireEvent) {
    #expect(events("data: \(json)\n\n").contains(expected))
  }

  @Test func malformedEventsAreCountedAndReportedOnce() {
    let all = events(chunk("a") + "data: {]\n\ndata: {]\n\n" + chunk("b"))
    #expect(all.prefix(2) == [.text("ab"), .warning("skipped 2 malformed events")])
  }

  @Test func jsonNestedPastTheLimitIsRefusedAfterTheTextSoFar() {
    let all = events(chunk("a") + "data: {\"choices\":" + String(repeating: "[", count: 300) + "\n\n")
    #expect(
      all == [.text("a"), .failure(Failure(.overLimit, message: "an event's JSON is nested more than 256 deep")), .end])
  }

  @Test func jsonAgreesWithFoundationOnMutatedTexts() {
    var generator = SeededGenerator(seed: 1)
    for _ in 0..<3000 {
      var bytes = Array(#"{"a":[1,-2.5e3,true,null],"b":"x\n\u00e9","c":{"d":"e"}}"#.utf8)
      bytes[generator.number(0...bytes.count - 1)] = generator.pick(Array(#"{}[]":\tn u"#.utf8))
      let theirs = (try? JSONSerialization.jsonObject(with: Data(bytes))) as? [String: Any]
      let ours = try? JSON(parsing: bytes)
      // Foundation lets a comma end a list.
      guard !String(decoding: bytes, as: UTF8.self).contains(#/, *[\]}]/#) else { continue }
      #expect(
        (ours == nil) == (theirs == nil) && ours?["b"].string == theirs?["b"] as? String,
        "\(String(decoding: bytes, as: UTF8.self))")
    }
  }
}
