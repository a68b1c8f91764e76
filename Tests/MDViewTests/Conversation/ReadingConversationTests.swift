import MDChat
import MDRender
import MDView
import StreamWire
import Testing

@Suite(.timeLimit(.minutes(5))) struct ReadingConversationTests {
  @Test func aSearchGivesRangesToHighlightAndJumpTo() async {
    let host = Host(responses: [.text("😀 Cafe\u{301} **lea**ves\n\n- add LEAVES")])
    await host.chat.send("Which leaves?")
    await host.show()
    let hits = host.presentation.find("leaves")
    let units = Array(host.front.text.utf16)
    #expect(hits.map { String(decoding: units[$0.textRange], as: UTF16.self) } == ["leaves", "leaves", "LEAVES"])
    #expect(hits.map(\.rowIndex) == [0, 1, 2] && hits[2].range == 4..<10)
    #expect(await hits[0].message == host.id(0))
    #expect(host.presentation.find("café").count == 1)

    func marked(_ style: Run.Style) -> String {
      String(decoding: host.front.storage.filter { $0.attributes.style.contains(style) }.map(\.value), as: UTF16.self)
    }
    host.front.apply(host.presentation.highlight(hits, current: 0))
    let moving = host.presentation.highlight(hits, current: 2)
    host.front.apply(moving)
    #expect(moving.rowEdits.map(\.index) == [0, 2])
    #expect(marked(.match) == "leavesleavesLEAVES" && marked(.currentMatch) == "LEAVES")
    #expect(host.front.rows == Array(host.presentation.rows))
    #expect(await host.presentation.export(message: host.id(1), as: .markdown).contains("**lea**ves"))
    host.front.apply(host.presentation.highlight([]))
    #expect(marked(.match).isEmpty)
    await host.show()
  }

  @Test func copyingAMessageGivesItsAnswerAlone() async {
    let events: [WireEvent] = [
      .reasoning("Hm"), .toolCall(id: "a", name: "find"), .toolResult(id: "a", output: "x", isError: false),
      .text("Use **less**."), .source(.init(address: "https://a.example")), .card(id: "k", body: cardBody),
      .handoff(.agentJoined(name: "Tea desk")), .text("Agreed."),
    ]
    let host = Host(responses: [.events(events)])
    await host.chat.send("How *much*?")
    await host.show()
    let id = await host.id(1)
    #expect(host.presentation.export(message: id, as: .markdown) == "Use **less**.\n\nAgreed.\n")
    #expect(host.presentation.export(message: id, as: .html) == "<p>Use <strong>less</strong>.</p>\n<p>Agreed.</p>\n")
    #expect(await host.presentation.export(message: host.id(0), as: .plainText) == "How *much*?")
  }

  @Test func announcementsComeInOrder() async {
    let (events, server) = AsyncStream.makeStream(of: WireEvent.self)
    let host = Host(
      Conversation(messages: Conversation.Message.turns(0..<2)), responses: [.open(events), .unavailable])
    await host.show()
    let sending = Task { [chat = host.chat] in await chat.send("Help") }
    await host.wait { $0.lastReply?.status == .waiting }
    await host.show()
    server.yield(.handoff(.agentJoined(name: "Tea desk")))
    server.yield(.text("# Pots\nHi there. Which"))
    await host.wait(for: "Which")
    await host.show()
    server.finish()
    await sending.value
    await host.show()
    await host.chat.send("This")
    await host.show()
    #expect(
      host.said == [
        "Waiting…", "Tea desk joined.", "Tea desk (human agent)", "Heading level 1, Pots", "Hi there.", "Which",
        "Finished",
        "Not sent", "The server is not available.",
      ])
  }

  @Test func aCardIsSpokenInWords() {
    var presentation = Presentation()
    presentation.update(to: Reply([.card(id: "k", body: cardBody)]))
    #expect(presentation.accessibility(ofRowAt: 0).label == "Ready. Go, button")
  }
}
