import Foundation
import MDFoundation
import MDRender
import MDView
import StreamMarkdown
import StreamWire
import TestSupport
import Testing

@testable import MDChat

@Suite struct SavingTests {
  private static let sample = URL(fileURLWithPath: Project.root + "/Tests/MDFoundationTests/Saved/conversation-1.json")

  private static let card = """
    {"version":2,"body":[{"type":"TextBlock","text":"**Tea**"},{"type":"Image","url":"/a.png","altText":"pot"},
    {"type":"Media","url":"/a.ogg"},{"type":"Container","items":[{"type":"Input.Text","id":"t","label":"Name"}]},
    {"type":"ColumnSet","columns":[[{"type":"Input.Date","id":"d"}],[{"type":"Input.Time","id":"h"}]]},
    {"type":"Carousel","pages":[[{"type":"Input.Toggle","id":"g","value":"true"},{"type":"Input.Rating","id":"r"}]]},
    {"type":"FactSet","facts":[{"title":"Cups","value":"2"}]},{"type":"Stepper","steps":["Boil","Pour"],"current":1},
    {"type":"Input.ChoiceSet","id":"c","isMultiSelect":true,"choices":[{"title":"Milk","value":"m"}]}],
    "actions":[{"id":"go","title":"Go","data":{"a":1}},{"title":"Open","url":"/u"}]}
    """

  /// What the sample holds. It has every kind of part, and each way for a reply to end.
  private static var conversation: Conversation {
    func reply(_ id: String, _ events: [WireEvent], dialect: Dialect = .chat, limits: Limits = Limits()) -> Reply {
      var reply = Reply(id: id, dialect: dialect, limits: limits)
      for event in events { reply.apply(event) }
      return reply
    }
    var full = reply(
      "full",
      [
        .text("<think>Hm</think>```\nopen fence"), .toolCall(id: "a", name: "find"),
        .toolArgumentsEnd(id: "a", json: "{}"), .toolResult(id: "a", output: "no", isError: true), .stepStart,
        .text("withdrawn"), .stepReset, .text("Prose"), .card(id: "k", body: card),
        .source(.init(address: "https://a.example", title: "A")), .data(name: "n", id: "1", json: "[]"),
        .handoff(.requested(reason: "billing")), .handoff(.agentJoined(name: "Tea desk")), .text("Hello"),
        .handoff(.ended(reason: nil)), .jsonAnswer("{}"), .usage(.init(inputTokens: 3, outputTokens: 4)),
        .finish(.other("done")), .end,
      ])
    _ = full.take(action: "go", ofCard: "k")
    var dialect = Dialect.gfm
    dialect.spans = [.prefixed("@", name: "mention")]
    var limits = Limits()
    limits.containerDepth = 1
    var stopped = reply("stopped", [.text("> > @me $x$\n\nSome **bold te")], dialect: dialect, limits: limits)
    stopped.cancel()
    let failed = reply("failed", [.text("*a"), .finish(.length), .failure(.init(.server, message: "down")), .end])
    let open = reply("open", [.text("Still **go"), .card(id: "k", body: nil)])
    return Conversation(messages: [.user(.init("Tea?", id: "q"))] + [full, stopped, failed, open].map { .reply($0) })
  }

  private func restored(_ data: Data) throws -> Conversation {
    let folder = try TemporaryFolder()
    defer { withExtendedLifetime(folder) {} }
    return try Conversation(contentsOf: URL(fileURLWithPath: try folder.write(data, to: "saved.json")))
  }

  private func rows(of conversation: Conversation) -> [Presentation.Row] {
    var presentation = Presentation()
    presentation.update(to: conversation)
    return Array(presentation.rows)
  }

  @Test func aNoteAndACostAreSaved() throws {
    var reply = Reply(id: "r")
    for event in [.note("Retrying."), .usage(.init(cost: 0.25)), WireEvent.end] { reply.apply(event) }
    let conversation = Conversation(messages: [.reply(reply)])
    let restored = try restored(JSONEncoder().encode(conversation))
    #expect(restored == conversation)
    #expect(rows(of: restored).filter { $0.content == .note }.map(\.text) == ["Retrying."])
  }

  @Test func whatIsRestoredEqualsWhatWasShown() throws {
    let folder = try TemporaryFolder()
    defer { withExtendedLifetime(folder) {} }
    let file = URL(fileURLWithPath: folder.path + "/saved.json")
    try Self.conversation.write(to: file)
    let restored = try Conversation(contentsOf: file)
    #expect(restored == Self.conversation)
    #expect(rows(of: restored) == rows(of: Self.conversation))
    #expect(rows(of: restored).contains { $0.runs.last?.text == "bold te" && $0.runs.last?.style == .strong })
  }

  @Test func theSampleOfVersionOneOpensHoweverItIsSaved() throws {
    let text = try String(contentsOf: Self.sample, encoding: .utf8)
    let variants = [text, "\u{FEFF}" + text.replacing("\n", with: "\r\n")].map { Data($0.utf8) }
    for data in variants + [try #require(text.data(using: .utf16))] { #expect(try restored(data) == Self.conversation) }
  }

  @Test(arguments: [
    (#"{"version":3,"messages":"any shape"}"#, "format version 3"), (#"{"version":1}"#, "/messages is missing"),
    (#"{"version":1,"messages":[{"user":{"id":"a","text":3}}]}"#, "/messages/0/user/text"), ("{\"vers", "damaged"),
    ("", "damaged"), (#"{"version":1,"messages":[{"model":{"reply":{"version":7}}}]}"#, "format version 7"),
  ])
  func aNewerOrDamagedFileSaysSo(text: String, cause: String) {
    let error = #expect(throws: RestoreError.self) { try restored(Data(text.utf8)) }
    #expect(error?.description.contains(cause) == true)
  }

  @Test func rulesAreSavedByNameWithTheHostsThinkTags() throws {
    var dialect = Dialect.chat
    dialect.thinkTags.append(.init("<plan>", "</plan>"))
    let saved = String(decoding: try JSONEncoder().encode(Reply(dialect: dialect)), as: UTF8.self)
    #expect(saved.contains(#""rules":["lineBreaks","math","#))
    #expect(try JSONDecoder().decode(Reply.self, from: Data(saved.utf8)).list.dialect == dialect)
    let renamed = Data(saved.replacing("lineBreaks", with: "rhymes").utf8)
    #expect(throws: RestoreError.damaged("no rule is 'rhymes'")) { try JSONDecoder().decode(Reply.self, from: renamed) }
  }

  @Test func theBitsOfVersionOneKeepTheirMeaning() throws {
    let names = try JSONDecoder().decode(SavedReading.RuleNames.self, from: Data("67108867".utf8)).names
    #expect(names == ["lineBreaks", "math", "markup"])
  }

  @Test func theSampleOfVersionTwoOpens() throws {
    let sample = Self.sample.deletingLastPathComponent().appendingPathComponent("conversation-2.json")
    #expect(try Conversation(contentsOf: sample) == Self.conversation)
  }

  @Test func theSampleWithVersionsAHandoffAndAReplyInFlightOpensWhole() throws {
    let saved = try Conversation(
      contentsOf: Self.sample.deletingLastPathComponent().appendingPathComponent("history-2.json"))
    guard case .user(let prompt) = saved.messages.first, case .user(let failed) = saved.message("failed") else {
      return #expect(Bool(false), "a prompt is missing")
    }
    #expect(prompt.date == Date(timeIntervalSince1970: 1_790_000_000) && prompt.attachments.first?.name == "pot.png")
    #expect(failed.delivery == .failed && failed.submission?.values == ["note": "hot"])
    #expect(saved.versions(of: "second").map(\.id) == ["first", "second"])
    #expect(saved.card("k")?.state(of: "pay") == .loading && saved.card("k")?.canTake("no") == false)
    #expect(saved.speaker == .agent(name: "Tea desk"))
    #expect(saved.messages.entries.tip?.resumption?.lastEventID == "7")
    #expect(rows(of: saved).map(\.text).contains("The server is not available."))
    #expect(try restored(JSONEncoder().encode(saved)) == saved)
  }

  @Test func aReplyThatHasReleasedTextIsNotSavedShort() {
    var reply = Reply()
    reply.apply(.text("a\n\nb\n\n"))
    var renderer = TextStreamRenderer()
    _ = renderer.render(reply.snapshot())
    if let written = renderer.written { reply.release(written) }
    #expect(throws: EncodingError.self) { try JSONEncoder().encode(reply) }
  }
}
