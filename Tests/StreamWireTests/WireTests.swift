import Foundation
import JSON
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
    arguments: Project.files(in: "Corpus/providers").filter {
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
