import Foundation
import MDChat
import MDRender
import StreamWire
import TestSupport
import Testing

@Suite struct FoldTests {
  /// See `Folds/README.md`.
  @Test(arguments: Project.files(in: "Tests/MDChatTests/Folds").filter { $0.hasSuffix(".json") })
  func eventsFoldIntoTheExpectedReply(path: String) throws {
    let file = try #require(try JSONSerialization.jsonObject(with: Data(Project.bytes(at: path))) as? [String: Any])
    var (decoder, reply, statuses) = (WireDecoder(), Reply(), [String]())
    func apply(_ events: [WireEvent]) {
      for event in events { reply.apply(event) }
      if statuses.last != "\(reply.status)" { statuses.append("\(reply.status)") }
    }
    apply([])
    for event in try #require(file["events"] as? [Any]) {
      apply(
        decoder.decode(
          "data: ".utf8 + (try JSONSerialization.data(withJSONObject: event, options: .sortedKeys)) + "\n\n".utf8))
    }
    apply(decoder.finish())
    #expect(reply.parts.map(Self.fields) == file["parts"] as? [[String]])
    #expect(statuses == file["statuses"] as? [String])
  }

  private static func fields(of part: Reply.Part) -> [String] {
    let author = if case .agent(let name) = part.author { "agent \(name ?? "")" } else { "\(part.author)" }
    let content: [String] =
      switch part.content {
      case .text(let text): ["text", text.source]
      case .reasoning(let text): ["reasoning", text.source]
      case .toolCall(let call): ["tool", call.name, call.arguments, call.result?.output ?? ""]
      case .source(let source): ["source", source.address ?? ""]
      case .value(let value): ["value", value.name, value.json]
      case .card(let card): ["card", card.id] + card.actions.map { "\($0.id) \($0.mode) \($0.payload ?? "")" }
      case .attachment(let file): ["attachment", file.name ?? ""]
      case .note(let text): ["note", text]
      case .handoff(.requested): ["handoff", "requested"]
      case .handoff(.agentJoined): ["handoff", "joined"]
      case .handoff: ["handoff", "ended"]
      }
    return [author] + content
  }

  @Test(arguments: ["<think>a < b</think>\n\nc", "\n<think>a</thin", "<thinker> a", "a <think>b</think>"])
  func thinkTagsDoNotDependOnTheCut(text: String) {
    var (whole, cut) = (Reply(), Reply())
    for event in [.text(text), WireEvent.end] { whole.apply(event) }
    for event in text.map({ .text(String($0)) }) + [WireEvent.end] { cut.apply(event) }
    #expect(cut.parts == whole.parts)
    #expect(cut.snapshot().safePrefix == text.utf8.count)
  }

  private func card(_ text: String) -> WireEvent {
    .card(id: "k", body: #"{"elements":[{"type":"text","text":"\#(text)"}]}"#)
  }

  @Test func anOpenCardHoldsBackNoTextAndIsPrintedOnce() {
    var (reply, renderer) = (Reply(), TextStreamRenderer())
    let frames = [card("old"), .text("after\n\n"), card("new"), .partEnd, .cardEnd(id: "k")].map { event in
      reply.apply(event)
      return renderer.render(reply.snapshot(showsReasoning: true))
    }
    #expect(frames == ["", "after\n", "", "", "\n┃ new\n"])
  }

  @Test func aCardIsUpdatedInPlaceOnATerminalAndStaysInert() {
    var (reply, painter, screen) = (Reply(), TerminalPainter(columns: 40, rows: 10), Screen(columns: 40, rows: 10))
    for event in [card("old"), .text("after"), card(#"new\u001b[2J"#), .toolCall(id: "t", name: "\u{7}"), .end] {
      reply.apply(event)
      screen.write(painter.render(reply.snapshot(showsReasoning: true)))
    }
    #expect(screen.history == "┃ new␛[2J\n\nafter\n\n→ ␇" && screen.faults.isEmpty)
  }
}
