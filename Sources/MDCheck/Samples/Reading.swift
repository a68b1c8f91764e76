import MDChat
import StreamMarkdown
import StreamWire

/// A sample, decoded and folded into a reply.
struct Reading {
  let reply: Reply
  let outcome: Reply.Outcome
  /// Whether reasoning came within the text.
  let hasThinkTags: Bool

  init(of sample: Sample, cutInto pieces: [ArraySlice<UInt8>], dialect: Dialect) {
    var decoder = Intake.decoder(for: sample.format, dialect: dialect)
    var events = sample.finishReason.map { [WireEvent.finish($0)] } ?? []
    for piece in pieces { events += decoder.decode(piece) }
    events += decoder.finish()
    var intake = Intake(reply: Reply(dialect: dialect))
    for event in events { intake.apply(event) }
    reply = intake.reply
    outcome = intake.outcome
    hasThinkTags = reply.hasReasoning && !events.contains { if case .reasoning = $0 { true } else { false } }
  }

  /// Why it cannot be checked whole.
  var problem: String? {
    if outcome.notices.contains(.textAfterEnd) {
      return "more text follows the end of the stream; give each stream a file of its own"
    }
    return outcome.status == .badInput ? outcome.notices.last?.description : nil
  }

  var warnings: [String] { outcome.notices.compactMap { if case .warning(let text) = $0 { text } else { nil } } }

  /// Whether it ended well, and has nothing for the reader or the host.
  var isEmpty: Bool { outcome.status == .ok && reply.isBlank }
}
