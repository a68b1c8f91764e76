import StreamMarkdown
import StreamWire

/// Text is saved as it was sent, with how it was read and how it ended, and is parsed again.
extension Reply: Codable {
  private struct Saved: Codable {
    enum State: String, Codable { case open, ended, cancelled }

    var version = SavedFormat.version
    let id: String
    let state: State
    let reading: SavedReading
    let parts: [SavedPart]
    let citations: [SavedCitation]?
    let inputTokens: Int?
    let outputTokens: Int?
    let cost: Double?
    let finishReason: SavedReason?
    let failure: SavedFailure?
    let isRetryable: Bool?
    let speaker: SavedSpeaker?
    let timestamp: Double?
  }

  /// The ids of withdrawn parts are left out. More than this many at once is a sign of damage.
  private static let gapLimit = 100_000

  /// - Throws: A ``RestoreError``.
  public init(from decoder: any Decoder) throws {
    let saved = try SavedFormat.read(Saved.self, from: decoder)
    let dialect = try saved.reading.dialect()
    let definitions: MarkdownStream.DefinitionScope = saved.reading.revises ? .wholeDocument : .laterText
    self.init(id: saved.id, dialect: dialect, definitions: definitions, limits: try saved.reading.restoredLimits())
    for part in saved.parts {
      guard (partCount...partCount + Self.gapLimit).contains(part.id) else {
        throw RestoreError.damaged("part \(part.id) of reply \(id) is out of order")
      }
      list.skipIDs(upTo: part.id)
      list.add(try part.restored(dialect: dialect))
    }
    for citation in saved.citations ?? [] {
      guard (0..<partCount).contains(citation.part), (0...max(0, citation.end)).contains(citation.start),
        citation.end >= 0
      else {
        throw RestoreError.damaged("a citation of reply \(id) lies outside it")
      }
      let source = Source(address: citation.address, title: citation.title)
      list.citations.appendSealed(
        (citation.part, WireEvent.Citation(source: source, range: citation.start..<citation.end)))
    }
    if !saved.parts.isEmpty { splitter.restart(isAtStart: false) }
    usage = Usage(inputTokens: saved.inputTokens, outputTokens: saved.outputTokens, cost: saved.cost)
    finishReason = saved.finishReason?.restored
    failure = saved.failure?.restored(isRetryable: saved.isRetryable)
    list.knownSpeaker = saved.speaker?.restored ?? list.knownSpeaker
    timestamp = saved.timestamp
    isCancelled = saved.state == .cancelled
    if saved.state != .open { apply(.end) }
  }

  /// - Throws: An `EncodingError` if some of its text has been released.
  public func encode(to encoder: any Encoder) throws {
    guard !list.hasReleasedText else {
      let context = EncodingError.Context(
        codingPath: encoder.codingPath, debugDescription: "Some of the text of reply \(id) has been released.")
      throw EncodingError.invalidValue(id, context)
    }
    var whole = self
    whole.flushHeldText()
    try Saved(
      id: id, state: isCancelled ? .cancelled : isFinal ? .ended : .open, reading: SavedReading(of: list),
      parts: whole.parts.map(SavedPart.init),
      citations: list.citations.isEmpty ? nil : citations.map(SavedCitation.init),
      inputTokens: usage.inputTokens, outputTokens: usage.outputTokens, cost: usage.cost,
      finishReason: finishReason.map(SavedReason.init), failure: failure.map(SavedFailure.init),
      isRetryable: failure?.isRetryable, speaker: list.knownSpeaker.map(SavedSpeaker.init), timestamp: timestamp
    ).encode(to: encoder)
  }
}

private struct SavedCitation: Codable {
  let part: Int
  let start: Int
  let end: Int
  let address: String?
  let title: String?

  init(_ citation: Reply.Citation) {
    part = citation.partID
    start = citation.range.lowerBound
    end = citation.range.upperBound
    address = citation.source.address
    title = citation.source.title
  }
}

private enum SavedReason: Codable {
  case complete, toolCalls, waiting, length, filtered
  case other(word: String)

  init(_ reason: FinishReason) {
    switch reason {
    case .complete: self = .complete
    case .toolCalls: self = .toolCalls
    case .waiting: self = .waiting
    case .length: self = .length
    case .filtered: self = .filtered
    case .other(let word): self = .other(word: word)
    }
  }

  var restored: FinishReason {
    switch self {
    case .complete: .complete
    case .toolCalls: .toolCalls
    case .waiting: .waiting
    case .length: .length
    case .filtered: .filtered
    case .other(let word): .other(word)
    }
  }
}

private enum SavedSpeaker: Codable {
  case model, nobody
  case agent(name: String?)

  init(_ speaker: Reply.Speaker) {
    switch speaker {
    case .model: self = .model
    case .nobody: self = .nobody
    case .agent(let name): self = .agent(name: name)
    }
  }

  var restored: Reply.Speaker {
    switch self {
    case .model: .model
    case .nobody: .nobody
    case .agent(let name): .agent(name: name)
    }
  }
}

private enum SavedFailure: Codable {
  case server(message: String)
  case cutOff(message: String)
  case unknownFormat(message: String)
  case overLimit(message: String)
  case damaged(message: String)
  case http(status: Int, message: String)
  case connection(message: String)

  init(_ failure: Failure) {
    switch failure.kind {
    case .server: self = .server(message: failure.message)
    case .cutOff: self = .cutOff(message: failure.message)
    case .unknownFormat: self = .unknownFormat(message: failure.message)
    case .damaged: self = .damaged(message: failure.message)
    case .overLimit: self = .overLimit(message: failure.message)
    case .http(let status): self = .http(status: status, message: failure.message)
    case .connection: self = .connection(message: failure.message)
    }
  }

  func restored(isRetryable: Bool?) -> Failure {
    let (kind, message): (Failure.Kind, String) =
      switch self {
      case .server(let message): (.server, message)
      case .cutOff(let message): (.cutOff, message)
      case .unknownFormat(let message): (.unknownFormat, message)
      case .damaged(let message): (.damaged, message)
      case .overLimit(let message): (.overLimit, message)
      case .http(let status, let message): (.http(status), message)
      case .connection(let message): (.connection, message)
      }
    return Failure(kind, message: message, isRetryable: isRetryable)
  }
}
