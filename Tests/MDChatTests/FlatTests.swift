import MDChat
import MDRender
import StreamWire
import TestSupport
import Testing

/// The work of each renderer, counted and not timed, with the options that a host gets by default.
@Suite struct FlatTests {
  private static let size = 6000

  private func work(for events: [WireEvent]) -> [Int] {
    var reply = Reply()
    var painter = TerminalPainter(columns: 60, rows: 12)
    var patches = PatchRenderer()
    var text = TextStreamRenderer()
    var html = HTMLRenderer()
    var outputSize = 0
    for event in events + [.end] {
      reply.apply(event)
      let snapshot = reply.snapshot()
      outputSize += painter.render(snapshot).utf8.count + patches.render(snapshot).utf8.count
      outputSize += text.render(snapshot).utf8.count + html.render(snapshot).utf8.count
    }
    return [painter.work, patches.work, text.work, html.work, outputSize]
  }

  /// Each further stretch of the same kind must cost no more than the one before it.
  private func expectFlat(_ events: (_ size: Int) -> [WireEvent], at location: SourceLocation = #_sourceLocation) {
    let costs = [1, 2, 3].map { work(for: events($0 * Self.size)) }
    for measure in costs[0].indices {
      let second = costs[1][measure] - costs[0][measure]
      let third = costs[2][measure] - costs[1][measure]
      #expect(costs[0][measure] > 0, "measure \(measure) counts nothing", sourceLocation: location)
      #expect(
        third <= second * 5 / 4 + 10, "measure \(measure): \(costs.map { $0[measure] })", sourceLocation: location)
    }
  }

  @Test(arguments: [
    ("", "A paragraph with **bold** in it.\n\n"), ("```python\n", "total += step(3)\n"), ("", "- an `item`\n"),
    ("|a|b|\n|-|-:|\n", "| a **pear** | 120 |\n"), ("", "> Quoted.\n>\n"), ("- Parts\n", "  - a part\n"),
    ("", "- a\n  - b\n  - c\n\n  - d\n"), ("", "one more clause with **bold**, "), ("", "a line [1]\n"),
    ("```json\n", "{\"a\": [1, 2]}, "), ("$$\n", "x_1 + \\frac{a}{b} \\\\\n"), ("", "น้ำตาลที่หวานมากที่สุดในโลก"),
  ])
  func aLongBlockAfterABracket(head: String, unit: String) {
    expectFlat { size in
      let text = "Dear [Your Name],\n\n" + head + String(repeating: unit, count: size / unit.utf8.count)
      let characters = Array(text)
      return stride(from: 0, to: characters.count, by: 12).map { .text(String(characters[$0...].prefix(12))) }
    }
  }

  @Test func partsAfterACardThatStaysOpen() {
    let card = WireEvent.card(id: "k", body: #"{"version": 1, "elements": [{"type": "text", "text": "Working"}]}"#)
    expectFlat { size in [card] + repeatElement([.text("Some words. "), .partEnd], count: size / 60).joined() }
  }

  @Test func theArgumentsOfAToolCall() {
    expectFlat { size in
      [.toolCall(id: "c", name: "write")] + repeatElement(.toolArguments(id: "c", fragment: "abcdef"), count: size / 6)
    }
  }

  @Test func longTextAndArgumentsComeBackWhole() {
    let pieces = (0..<900).map { "é\($0) " }
    var reply = Reply()
    for piece in pieces { reply.apply(.text(piece)) }
    reply.apply(.toolCall(id: "c", name: "write"))
    for piece in pieces { reply.apply(.toolArguments(id: "c", fragment: piece)) }
    #expect(reply.text == pieces.joined())
    guard case .toolCall(let call) = reply.parts.last?.content else {
      Issue.record("the last part is no call")
      return
    }
    #expect(call.arguments == pieces.joined())
  }
}
