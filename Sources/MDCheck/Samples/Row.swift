import MDBytes
import MDJSON
import StreamWire

/// One case of a log: a record, or an element of a list within a record.
struct Row {
  /// The JSON in which the case is described, the innermost first.
  var holders: [JSON]
  var name: String?
  /// Each has only the part of its name that tells it from the others of this row.
  var samples: [Sample]
  /// Where it starts in its record, unless it is all of that.
  var offset: Int?
  /// How the pointer to its text led to it.
  var match: JSONPointer.Match?
}

extension Sample {
  /// Nil for a message that is not the model's.
  init?(message json: JSON) {
    guard let message = Message(json), message.hasKnownRole else {
      let role = Message(json)?.roleName ?? ""
      self.init(problem: "a message has the role '\(role)', which may be the model's; see --text-at")
      return
    }
    guard message.role == .model else { return nil }
    self.init(markdown: message.text)
    note(endingIn: [json])
  }

  /// A request that gave no answer.
  init(failure: String) {
    self.init(markdown: "")
    ending = .failure(WireEvent.Failure(.server, message: failure))
  }

  /// Takes what the JSON around its text says of calls and of how it ended.
  mutating func note(endingIn holders: [JSON]) {
    let words = holders.compactMap {
      $0["finish_reason"].or($0["stop_reason"]).or($0["finishReason"]).or($0["done_reason"]).string
    }
    if let word = words.first { ending = Ending(word: word)?.event(word: word) }
    callsTools = ending == .finish(.toolCalls) || holders.contains(where: Self.hasCall)
  }

  /// One for each choice of the response that it holds.
  func eachChoice(count: Int) -> [Sample] {
    (0..<max(1, count)).map { choice in
      var sample = self
      sample.choice = choice
      if choice > 0 { sample.name = "choice \(choice + 1)" }
      return sample
    }
  }

  private static func hasCall(_ message: JSON) -> Bool {
    let hasCallPart = message["content"].or(message["parts"]).elements.contains { part in
      ["tool_use", "tool-call"].contains(part["type"].string) || part["functionCall"].or(part["toolUse"]).exists
    }
    return hasCallPart || message["tool_calls"][0].or(message["function_call"]).exists
  }
}

/// What a first decoding shows of a response.
struct Survey {
  /// Whether a server has framed it. If not, it is a model's own text or JSON.
  let isResponse: Bool
  /// Whether a reader has found where its text lies.
  let isKnown: Bool
  /// Whether it says by itself how it ended.
  let concludes: Bool
  let choiceCount: Int

  init(of bytes: some Sequence<UInt8>, format: WireFormat) {
    var decoder = WireDecoder(format: format)
    let events = decoder.decode(bytes) + decoder.finish()
    let failures = events.compactMap { if case .failure(let failure) = $0 { failure.kind } else { nil } }
    isResponse = decoder.hasFrames || !failures.isEmpty
    isKnown = isResponse && !failures.contains(.unknownFormat)
    concludes = failures.contains(.server) || events.contains { if case .finish = $0 { true } else { false } }
    choiceCount = decoder.choiceCount
  }
}
