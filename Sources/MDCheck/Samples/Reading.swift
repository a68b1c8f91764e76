import MDChat
import StreamMarkdown
import StreamWire

/// A sample, decoded and folded into a reply.
struct Reading {
  let reply: Reply
  let outcome: Reply.Outcome
  /// Whether reasoning came within the text.
  let hasThinkTags: Bool
  private let hasUnreadText: Bool

  init(of sample: Sample, cutInto pieces: [ArraySlice<UInt8>], dialect: Dialect) {
    var decoder = Intake.decoder(for: sample.format, dialect: dialect)
    decoder.choice = sample.choice
    var events = [sample.ending].compactMap(\.self)
    for piece in pieces { events += decoder.decode(piece) }
    events += decoder.finish()
    var intake = Intake(reply: Reply(dialect: dialect))
    for event in events { intake.apply(event) }
    hasUnreadText = decoder.hasUnreadText
    reply = intake.reply
    outcome = intake.outcome
    hasThinkTags = reply.hasReasoning && !events.contains { if case .reasoning = $0 { true } else { false } }
  }

  /// Why it cannot be checked whole.
  var problem: String? {
    guard outcome.status == .badInput || hasUnreadText || outcome.notices.contains(.textAfterEnd) else { return nil }
    return outcome.notices.map(\.description).joined(separator: "; ")
  }

  var warnings: [String] { outcome.notices.compactMap { if case .warning(let text) = $0 { text } else { nil } } }

  /// Whether it ended well, and has nothing for the reader or the host.
  var isEmpty: Bool { outcome.status == .ok && reply.isBlank }
}
