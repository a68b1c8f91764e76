import MDBytes
import MDChat
import MDRender
import StreamMarkdown
import StreamWire
import TestSupport
import Testing

/// A renderer that takes what has grown must write what one writes that gets a snapshot for each frame.
@Suite struct GrowthTests {
  /// Counts the frames that its renderer draws from a snapshot.
  private struct Counting<Base: ByteRenderer>: ByteRenderer {
    var base: Base
    var snapshotCount = 0

    mutating func render(_ snapshot: Snapshot) -> String { base.render(snapshot) }

    mutating func render(_ snapshot: Snapshot, into output: inout ByteBuffer) {
      snapshotCount += 1
      base.render(snapshot, into: &output)
    }

    mutating func take(_ frame: GrowthFrame, into output: inout ByteBuffer) -> Bool { base.take(frame, into: &output) }
  }

  private func deltas(of text: String, size: Int) -> [WireEvent] {
    let scalars = Array(text.unicodeScalars)
    return stride(from: 0, to: scalars.count, by: size).map {
      .text(String(String.UnicodeScalarView(scalars[$0...].prefix(size))))
    }
  }

  private func fault(in text: String, seed: Int, with empty: some ByteRenderer) -> String? {
    var generator = SeededGenerator(seed: seed)
    var growing = (reply: Reply(), renderer: empty)
    var plain = growing
    for event in deltas(of: text, size: 1 + seed % 5) + [.end] {
      growing.reply.apply(event)
      plain.reply.apply(event)
      if event != .end, generator.chance(oneIn: 5) { continue }
      var output = ByteBuffer()
      growing.reply.draw(with: &growing.renderer, showsReasoning: false, into: &output)
      let frame = output.takeString()
      let expected = plain.renderer.render(plain.reply.snapshot())
      guard frame == expected else { return "\(frame.debugDescription) should be \(expected.debugDescription)" }
    }
    return nil
  }

  private func snapshotCount(for events: [WireEvent], with renderer: some ByteRenderer) -> Int {
    var counting = Counting(base: renderer)
    var reply = Reply()
    var output = ByteBuffer()
    for event in events {
      reply.apply(event)
      reply.draw(with: &counting, showsReasoning: false, into: &output)
    }
    return counting.snapshotCount
  }

  @Test func framesAreThoseOfSnapshots() {
    let fault = AwkwardMarkdown.firstFault(among: 60) { text, seed in
      seed % 2 == 0
        ? self.fault(in: text, seed: seed, with: PatchRenderer())
        : self.fault(in: text, seed: seed, with: TerminalPainter(columns: 30, rows: 12))
    }
    #expect(fault == nil)
  }

  @Test(arguments: ["", "- ", "> **", "```python\n"])
  func plainWordsNeedNoSnapshot(start: String) {
    let events = deltas(of: start + String(repeating: "some plain words ", count: 20), size: 4)
    #expect(snapshotCount(for: events, with: PatchRenderer()) <= 4)
    #expect(snapshotCount(for: events, with: TerminalPainter(columns: 30, rows: 12)) <= 4)
  }

  @Test func aCopyOfAReplyKeepsItsTextWhileTheOtherGrows() {
    var reply = Reply()
    let copies = deltas(of: "one two three four", size: 3).map {
      reply.apply($0)
      return reply
    }
    let texts = copies.map { copy in
      var renderer = TextStreamRenderer()
      return renderer.render(
        Snapshot([Section(blocks: Array(copy.snapshot().sections[0].blocks))]))
    }
    #expect(
      texts == ["one\n", "one tw\n", "one two t\n", "one two thre\n", "one two three f\n", "one two three four\n"])
  }
}
