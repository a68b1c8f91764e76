import Foundation
import MDChat
import StreamWire
import TestSupport
import Testing

@testable import MDPlayback

@Suite struct PlaybackTests {
  private func playback(to form: String, _ options: [String: String] = [:]) throws -> Playback {
    var settings = Settings()
    for (name, value) in options.merging(["to": form], uniquingKeysWith: { $1 }) {
      try settings.set(name, to: value, among: Option.output + Option.content)
    }
    let settled = try settings.settled(for: Destination())
    return Playback(settings: settled.settings, form: settled.form)
  }

  /// Draws a frame for each event, and returns what the reader ends up with.
  private func result(of turns: [(speaker: String?, events: [WireEvent])], as form: String) throws -> String {
    let playback = try playback(to: form)
    for (speaker, events) in turns {
      var turn = Turn()
      turn.saved = speaker.map { Turn.Saved(name: $0, isPrompt: false, number: 1) }
      playback.begin(turn)
      for event in events + [.end] { playback.show(event) }
    }
    _ = playback.close()
    let output = playback.output.takeString()
    var page = PatchedPage()
    if form == "patches" { try page.apply(output) }
    return form == "patches" ? page.html : form == "edits" ? try storage(after: output) : output
  }

  /// The text that edits leave, with each link's address after its run.
  private func storage(after lines: String) throws -> String {
    struct Line: Decodable {
      struct Edit: Decodable {
        struct Run: Decodable {
          let text: String
          let link: String?
        }
        let at: Int
        let remove: Int
        let runs: [Run]
      }
      let edits: [Edit]
    }
    var units: [(unit: UInt16, link: String?)] = []
    for line in lines.utf8.split(separator: 10) {
      for edit in try JSONDecoder().decode(Line.self, from: Data(line)).edits {
        let added = edit.runs.flatMap { run in run.text.utf16.map { ($0, run.link) } }
        units.replaceSubrange(edit.at..<edit.at + edit.remove, with: added)
      }
    }
    return units.map { String(decoding: [$0.unit], as: UTF16.self) + ($0.link.map { "<\($0)>" } ?? "") }.joined()
  }

  private func heldBlockCount(in reply: Reply) -> Int {
    reply.snapshot(showsReasoning: true).sections.reduce(0) { $0 + $1.blocks.count }
  }

  @Test(arguments: FormName.allCases, [false, true])
  func everyFormLetsGoOfWhatItHasWritten(form: FormName, isReasoning: Bool) throws {
    let playback = try playback(to: form.rawValue)
    playback.begin(Turn())
    for number in 0..<300 {
      let text = "Some prose.\n\n```sh\nls \(number)\n```\n\n"
      playback.show(isReasoning ? .reasoning(text) : .text(text))
      try #require(heldBlockCount(in: playback.reply) < 70)
    }
  }

  @Test(arguments: ["patches", "edits"])
  func aLateDefinitionRevisesABlockThatWasLetGo(form: String) throws {
    let blocks = (0..<200).map { $0 % 50 == 3 ? "- see [a] and\n- ![b]\n\n" : "Paragraph \($0).\n\n" }
    let pieces = blocks + ["[a]: /first\n\n"] + blocks + ["[b]: /second\n"]
    let streamed = try result(of: [(nil, pieces.map { .text($0) })], as: form)
    #expect(streamed == (try result(of: [(nil, [.text(pieces.joined())])], as: form)))
    #expect(streamed.components(separatedBy: "/second").count > 8)
  }

  @Test func aWithdrawnStepTakesTheRowsThatWereLetGoWithIt() throws {
    let step = (0..<200).map { WireEvent.text("Paragraph \($0).\n\n") } + [.partEnd, .text("More")]
    let events = [.text("Kept"), .partEnd, .stepStart] + step + [.stepReset, .text("Again")]
    #expect(try result(of: [(nil, events)], as: "edits") == "Kept\nAgain\n")
  }

  @Test(arguments: [
    ("plain", "[*You*]\n\nTea?\n\n[Model]\n\nYes.\n"), ("markdown", "**&#42;You&#42;**\n\nTea?\n\n**Model**\n\nYes.\n"),
    ("edits", "*You*\nTea?\nModel\nYes.\n"),
    ("patches", "<p><strong>*You*</strong></p>\n<p>Tea?</p>\n<p><strong>Model</strong></p>\n<p>Yes.</p>\n"),
  ])
  func turnsFollowEachOtherUnderTheirSpeakers(form: String, expected: String) throws {
    #expect(try result(of: [("*You*", [.text("Tea?\n")]), ("Model", [.text("Yes.\n")])], as: form) == expected)
  }

  @Test func anOpenFenceEndsWithItsTurn() throws {
    let html = try result(of: [(nil, [.text("```\na")]), (nil, [.text("**b**")])], as: "html")
    #expect(html == "<pre><code>a\n</code></pre>\n<p><strong>b</strong></p>\n")
  }

  @Test(arguments: [
    ("edits", "width", "40"), ("edits", "diagrams", "draw"), ("markdown", "reasoning", "show"),
    ("html", "reasoning", "fold"), ("code", "tools", "full"), ("plain", "unsafe", "on"), ("plain", "block", "1"),
    ("patches", "standalone", "on"), ("tree", "link-hosts", "a.example"), ("patches", "theme", "dark"),
  ])
  func aFormRefusesWhatItCannotHonour(form: String, name: String, value: String) {
    let error = #expect(throws: OptionError.self) { try playback(to: form, [name: value]) }
    #expect(error?.message.hasPrefix("'\(name)'") == true && error?.message.hasSuffix("not \(form)") == true)
  }

  @Test func whatAsksForNothingIsNeverRefused() throws {
    let options = ["diagrams": "source", "reasoning": "hide", "highlight": "off", "unsafe": "off", "hyperlinks": "off"]
    for form in FormName.allCases { #expect(try playback(to: form.rawValue, options).settings.form == form) }
  }
}

extension Playback {
  fileprivate func show(_ event: WireEvent) {
    add([event], at: .zero)
    advance(to: nil)
    draw()
  }
}
