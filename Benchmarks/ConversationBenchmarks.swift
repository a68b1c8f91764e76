import Foundation
import MDChat
import MDFoundation
import MDView
import StreamWire

/// What the length of a conversation adds to a word, to a page of history and to opening it.
@available(macOS 15, *)
@MainActor struct ConversationBenchmarks {
  private static let answer =
    "Steep it for **four minutes**, and then pour it into warm cups.\n\n- Green tea wants less time."

  func run() async throws {
    let (long, short) = (Self.conversation(of: 0..<5000), Self.conversation(of: 0..<5))
    var words = (long: Samples(), short: Samples())
    for round in 0..<5 {
      let pair = await (long: stream(after: long), short: stream(after: short))
      if round == 0 || pair.long.mean < words.long.mean { words.long = pair.long }
      if round == 0 || pair.short.mean < words.short.mean { words.short = pair.short }
    }
    compare("A word, from a `LiveConversation` to a `PresentationModel`, after 10,000 messages", words)
    let pages = Samples.best({ prepend(to: long) }, { prepend(to: short) })
    compare("Prepending 20 messages to 10,000", pages)
    let (large, small) = (try reopen(long), try reopen(Self.conversation(of: 0..<500)))
    row(
      "Opening 10,000 messages, from the file to rows", "\((large / 1000).rounded) ms",
      "1,000: \((small / 1000).rounded) ms", (large / small).rounded)
  }

  private func compare(_ work: String, _ samples: (long: Samples, short: Samples)) {
    row(
      work, samples.long.summary, "10: \(samples.short.mean.rounded) µs",
      (samples.long.mean / samples.short.mean).rounded)
  }

  private static func conversation(of turns: Range<Int>) -> Conversation {
    let messages = turns.flatMap { turn -> [Conversation.Message] in
      [.user(.init("How long for pot \(turn)?")), .reply(Reply(parts: [.init(content: .text(.init(answer)))]))]
    }
    return Conversation(messages: messages)
  }

  /// Each word is sent once the one before it has reached the model.
  private func stream(after history: Conversation) async -> Samples {
    let (events, server) = AsyncStream.makeStream(of: WireEvent.self)
    var options = LiveReply.Options()
    options.pace = .off
    let chat = LiveConversation(history, options: options) { _, live in await live.receive(events: events) }
    let model = PresentationModel()
    model.update(to: history)
    let sending = Task { await chat.send("More?") }
    var updates = await chat.updates().makeAsyncIterator()
    var samples = Samples()
    for count in 1...1000 {
      let start = DispatchTime.now()
      server.yield(.text("word "))
      while let conversation = await updates.next(isolation: MainActor.shared) {
        model.update(to: conversation)
        if conversation.messages.count > history.messages.count, conversation.lastReply?.receivedCount == 5 * count {
          break
        }
      }
      samples.add(since: start)
    }
    server.finish()
    await sending.value
    return samples
  }

  private func prepend(to history: Conversation) -> Samples {
    var samples = Samples()
    var conversation = history
    let model = PresentationModel()
    model.update(to: conversation)
    for _ in 0..<20 {
      let page = Array(Self.conversation(of: 0..<10).messages)
      samples.time {
        conversation.messages.insert(contentsOf: page, at: 0)
        model.update(to: conversation)
      }
    }
    return samples
  }

  private func reopen(_ conversation: Conversation) throws -> Double {
    let file = FileManager.default.temporaryDirectory.appendingPathComponent(UUID().uuidString)
    try conversation.write(to: file)
    defer { try? FileManager.default.removeItem(at: file) }
    var samples = Samples()
    let model = PresentationModel()
    let start = DispatchTime.now()
    model.update(to: try Conversation(contentsOf: file))
    samples.add(since: start)
    return withExtendedLifetime(model) { samples.mean }
  }
}
