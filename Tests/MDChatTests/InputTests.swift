import MDChat
import MDRender
import StreamWire
import TestSupport
import Testing

@Suite(.timeLimit(.minutes(2))) struct InputTests {
  @Test(arguments: [
    ["He", "Hello", "Hello **you**"], ["Hello wurld", "Hello wor", "Hello world"], ["a é", "a è", ""],
    ["# One\n\ntwo\n", "# Won\n\ntwo\nthree"], ["<think>a</think>b", "<think>a</think>c", "<think>x</think>c"],
    ["```\nab", "```\nac\n", "```\nac\nd", "```\nac\n"],
  ])
  func snapshotsGiveWhatTheLastOneWould(snapshots: [String]) async {
    var reply = Reply()
    var whole = Reply()
    var renderer = TextStreamRenderer()
    var printed = ""
    for text in snapshots {
      reply.setText(text)
      printed += renderer.render(reply.snapshot())
    }
    whole.setText(snapshots.last ?? "")
    reply.apply(.end)
    whole.apply(.end)
    let live = await LiveReply(clock: SkippingClock()).receive(snapshots: source(snapshots))
    #expect(reply.text == whole.text && live.text == whole.text)
    if !whole.parts.isEmpty { #expect(reply.parts.map(\.content) == whole.parts.map(\.content)) }
    var fresh = TextStreamRenderer()
    #expect((printed + renderer.render(reply.snapshot())).hasSuffix(fresh.render(whole.snapshot())))
  }

  @Test func aRewriteOfTheLastLinePrintsNothingTwice() {
    var reply = Reply()
    var renderer = TextStreamRenderer()
    var printed = ""
    for text in ["One.\n\nTwo wurd", "One.\n\nTwo words"] {
      reply.setText(text)
      printed += renderer.render(reply.snapshot())
    }
    reply.apply(.end)
    #expect(printed + renderer.render(reply.snapshot()) == "One.\n\nTwo words\n")
  }

  @Test func rewritesOfAwkwardTextEndAsTheWholeDoes() {
    let fault = AwkwardMarkdown.firstFault(among: 80) { text, seed in
      var generator = SeededGenerator(seed: seed)
      var reply = Reply()
      var sent = ""
      for scalar in text.unicodeScalars {
        sent.unicodeScalars.append(scalar)
        if generator.chance(oneIn: 5) { reply.setText(sent + generator.pick(["", "*", " [x", "|", "`a"])) }
      }
      reply.setText(text)
      reply.apply(.end)
      let whole = Reply(parts: [.init(content: .text(.init(text)))])
      return text.isEmpty || reply.parts.map(\.content) == whole.parts.map(\.content) ? nil : "the parts differ"
    }
    #expect(fault == nil)
  }

  @Test func aReplyGoesOnAfterTheHostHasRunItsTools() async {
    let call: [WireEvent] = [.toolCall(id: "0", name: "add"), .usage(.init(outputTokens: 5)), .finish(.toolCalls)]
    var reply = await LiveReply(clock: SkippingClock()).receive(events: source([.text("Adding.")] + call))
    for round in 1...2 {
      #expect(reply.pendingCalls.map(\.id) == ["0"])
      reply.setResult(.init(output: "\(round)"), ofCall: "0")
      #expect(reply.pendingCalls.isEmpty)
      let id = reply.id
      reply = await LiveReply(continuing: reply, clock: SkippingClock()).receive(
        events: source(round == 1 ? call : [.text("Done.")]))
      #expect(reply.id == id)
    }
    let outputs = reply.parts.compactMap {
      if case .toolCall(let call) = $0.content { call.result?.output } else { nil }
    }
    #expect(outputs == ["1", "2"] && reply.text == "Adding.\n\nDone.")
    #expect(reply.status == .finished && reply.usage.outputTokens == 10)
  }
}
