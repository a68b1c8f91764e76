import Foundation
import MDLibrary
import TestSupport
import Testing

/// `smd_keep`, with its snapshots and its summary.
@Suite struct KeptAnswerTests {
  private final class Answer {
    let stream = makeStream()

    init(_ options: [String: String] = [:]) {
      for (name, value) in options { _ = set(stream, name, value) }
      _ = keep(stream)
    }

    deinit { freeStream(stream) }

    func add(_ bytes: some Sequence<UInt8>) {
      let bytes = Array(bytes)
      _ = feed(stream, bytes, bytes.count)
    }

    func text(_ look: String) -> String? { snapshot(stream, look, nil).map { String(cString: $0) } }
  }

  private static let looks = ["to=html", "to=plain", "to=ansi width=40"]
  private static let samples = ["Examples/demo.sse"] + Project.files(in: "Corpus/chat").filter { $0.hasSuffix(".sse") }

  @Test(arguments: samples) func aViewThatFollowsEqualsOneThatIsNew(path: String) throws {
    let bytes = try Project.bytes(at: path)
    let followed = Answer(["reasoning": "show"])
    for start in stride(from: 0, to: bytes.count, by: 97) {
      let end = min(start + 97, bytes.count)
      followed.add(bytes[start..<end])
      let fresh = Answer(["reasoning": "show"])
      fresh.add(bytes[..<end])
      for look in Self.looks { #expect(followed.text(look) == fresh.text(look), "\(look) at \(end)") }
    }
  }

  @Test func openTextShowsWithNoMarker() {
    let answer = Answer(["from": "markdown"])
    answer.add("See [1]. Steep it **fo".utf8)
    #expect(answer.text("to=html") == "<p>See [1]. Steep it <strong>fo</strong></p>\n")
    #expect(answer.text("to=plain") == "See [1]. Steep it fo\n")
  }

  @Test func aLateDefinitionReachesBack() {
    let answer = Answer(["from": "markdown"])
    answer.add("See [tea].\n\nMore.\n\n".utf8)
    #expect(answer.text("to=plain") == "See [tea].\n\nMore.\n")
    answer.add("[tea]: https://tea.example\n".utf8)
    _ = finish(answer.stream)
    #expect(answer.text("to=plain")?.hasPrefix("See tea (https://tea.example).\n") == true)
  }

  @Test func aLookThatCannotBeIsRefused() {
    let answer = Answer()
    for look in ["to=tree", "to=html colors=256", "dialect=gfm", "width"] { #expect(answer.text(look) == nil) }
    let stream = makeStream()
    defer { freeStream(stream) }
    #expect(summary(stream) == nil)
    #expect(String(cString: message(stream)) == "the stream does not keep its answer")
  }

  @Test(arguments: ["plain", "edits", "code", "markdown"]) func takingOutputLosesNothing(form: String) throws {
    let answer = Answer(["to": form])
    for line in ["<think>Hm.\n\n", "So.</think>", "One.\n\n", "```\na\n```\n\n", "Two."] {
      answer.add(line.utf8)
      _ = take(answer.stream, nil)
    }
    _ = finish(answer.stream)
    let json = Data(String(cString: try #require(summary(answer.stream))).utf8)
    let kept = try JSONSerialization.jsonObject(with: json) as? [String: Any]
    #expect(kept?["markdown"] as? String == "One.\n\n```\na\n```\n\nTwo.")
    #expect(kept?["reasoning"] as? String == "Hm.\n\nSo.")
  }
}
