import MDJSON
import StreamWire

/// Finds the answers in what a program has saved of its conversations, with the readers that the viewer has.
struct SavedAnswers: Sendable {
  private var decoder: TranscriptDecoder
  private var title: String?
  private var conversationCount = 0
  private var turnCount = 0
  /// That of the model's message, while one is being read.
  private var name: String?
  private var texts: [String] = []

  /// Nil unless a file that starts with this record is such.
  init?(startingWith record: JSON) {
    guard let decoder = TranscriptDecoder(startingWith: record), decoder.isOfProgram else { return nil }
    self.decoder = decoder
  }

  /// Returns the answers that this record ends.
  mutating func read(_ record: JSON) -> [Sample] {
    decoder.decode(record: record).flatMap { read($0) }
  }

  /// Returns the answer in hand. A turn that only calls tools, or was interrupted before its first word, has none.
  mutating func endAnswer() -> [Sample] {
    defer { texts = [] }
    guard let name = name.take(), !texts.isEmpty else { return [] }
    // Each text was a message of its own, so a fence that one leaves open is no fault of the next.
    return texts.enumerated().map { Sample(markdown: $1, name: $0 == 0 ? name : "\(name), message \($0 + 1)") }
  }

  private mutating func read(_ item: Transcript.Item) -> [Sample] {
    switch item {
    case .conversation(let title, _):
      let ended = endAnswer()
      conversationCount += 1
      (self.title, turnCount) = (title, 0)
      return ended
    case .speaker(let role):
      let ended = endAnswer()
      if role == .user { turnCount += 1 }
      let conversation =
        title.map { "\(conversationCount) \($0), " } ?? (conversationCount > 1 ? "\(conversationCount), " : "")
      if role == .model { name = "\(conversation)turn \(turnCount)" }
      return ended
    case .event(.text(let text)): if name != nil { texts.append(text) }
    case .event(.failure(let failure)): return [Sample(problem: failure.message)]
    case .warning(let message): return [Sample(problem: message)]
    case .event: break
    }
    return []
  }
}
