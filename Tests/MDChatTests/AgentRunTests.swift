import MDChat
import MDRender
import StreamWire
import TestSupport
import Testing

@Suite struct AgentRunTests {
  private func reply(of bytes: [UInt8], tools: Reply.ToolDetail = .line) -> Reply {
    var decoder = WireDecoder()
    var reply = Reply()
    reply.toolDetail = tools
    for event in decoder.decode(bytes) + decoder.finish() { reply.apply(event) }
    return reply
  }

  private func text(tools: Reply.ToolDetail) throws -> String {
    var renderer = TextStreamRenderer()
    return renderer.render(
      reply(of: try Project.bytes(at: "Corpus/agents/claude-code.ndjson"), tools: tools).snapshot())
  }

  @Test func fullDetailShowsAnEditAsADiff() throws {
    #expect(try text(tools: .full).contains(" # Days after the full moon.\n-OFFSET = 6\n+OFFSET = 7\n"))
    #expect(try text(tools: .full).contains("1 failed\n"))
    #expect(try !text(tools: .hidden).contains("make test"))
  }

  @Test func aSubagentsTextIsNoPartOfTheAnswer() throws {
    let reply = reply(of: try Project.bytes(at: "Corpus/agents/claude-code.ndjson"))
    #expect(reply.text == "I will run the tests first.\n\nThe test passes now: the **neap** offset was a day short.")
    #expect(reply.parts.count { $0.author == .subagent(call: "t3") } == 2)
    #expect(reply.usage == .init(inputTokens: 905, outputTokens: 80))
  }

  @Test func aLineIsUpdatedInPlace() {
    var reply = Reply()
    var painter = TerminalPainter(columns: 40, rows: 8)
    var screen = Screen(columns: 40, rows: 8)
    func show(_ events: WireEvent...) -> [String] {
      for event in events { reply.apply(event) }
      screen.write(painter.render(reply.snapshot()))
      return screen.history.split(separator: "\n").map { String($0) }
    }
    let arguments = WireEvent.toolArgumentsEnd(id: "c", json: #"{"command": "make"}"#)
    #expect(show(.toolCall(id: "c", name: "sh"), .toolRunning(id: "c"), arguments) == ["○ sh make (running)"])
    #expect(show(.toolResult(id: "c", output: "", isError: true)) == ["✗ sh make (failed)"])
  }

  @Test func aCallThatNeverEndsHoldsFewOthersBack() {
    var reply = Reply()
    var renderer = TextStreamRenderer()
    for id in (0..<40).map({ String($0) }) {
      reply.apply(.toolCall(id: id, name: "step" + id))
      reply.apply(.toolRunning(id: id))
      if id != "0" { reply.apply(.toolResult(id: id, output: "", isError: false)) }
    }
    let text = renderer.render(reply.snapshot())
    #expect(text.hasPrefix("○ step0 (started)\n✓ step1\n") && text.hasSuffix("✓ step39\n"))
  }

  @Test func citationsCountBytesWhateverTheProviderCounts() {
    let annotation = #"{"url_citation":{"url":"https://a.example","start_index":3,"end_index":7}}"#
    let body = #"{"choices":[{"message":{"content":"潮は noon","annotations":[\#(annotation)]},"finish_reason":"stop"}]}"#
    #expect(reply(of: Array(body.utf8)).citations.map(\.range) == [7..<11])
  }
}
