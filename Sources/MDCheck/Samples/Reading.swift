import MDChat
import StreamMarkdown
import StreamWire

/// A sample, decoded and folded into a reply.
struct Reading {
  private(set) var reply: Reply
  private(set) var warnings: [String] = []
  private var hasReasoningEvents = false
  private var hasTextAfterEnd = false

  init(of sample: Sample, cutInto pieces: [ArraySlice<UInt8>], dialect: Dialect) {
    reply = Reply(dialect: dialect)
    if let reason = sample.finishReason { reply.apply(.finish(reason)) }
    var decoder = WireDecoder(format: sample.format)
    for piece in pieces { apply(decoder.decode(piece)) }
    apply(decoder.finish())
  }

  /// Why it cannot be checked whole.
  var problem: String? {
    if hasTextAfterEnd { return "more text follows the end of the stream; give each stream a file of its own" }
    guard let failure = reply.failure, failure.kind != .server, failure.kind != .cutOff else { return nil }
    return failure.kind == .unknownFormat ? failure.message + "; see --text-at" : failure.message
  }

  /// Whether reasoning came within the text.
  var hasThinkTags: Bool {
    !hasReasoningEvents && reply.parts.contains { if case .reasoning = $0.content { true } else { false } }
  }

  /// Whether it ended well, and has nothing for the reader or the host.
  var isEmpty: Bool {
    reply.failure == nil
      && reply.parts.allSatisfy { part in
        switch part.content {
        case .text(let markdown): markdown.blocks.isEmpty
        case .reasoning, .source: true
        default: false
        }
      }
  }

  private mutating func apply(_ events: [WireEvent]) {
    for event in events {
      switch event {
      case .warning(let text): warnings.append(text)
      case .reasoning: hasReasoningEvents = true
      case .text where reply.isFinal: hasTextAfterEnd = true
      default: break
      }
      reply.apply(event)
    }
  }
}
