import JSON

/// Reads the JSON events of one stream.
protocol EventReader: Sendable {
  /// Returns false for an event that it does not know, which may then be read as an error.
  mutating func read(_ event: JSON, named name: String?, into events: inout EventList) -> Bool
  /// The number by which a replayed event is known.
  func sequenceNumber(of event: JSON) -> Int?
  /// Whether a stream that just stops was cut off.
  var needsEndMarker: Bool { get }
}

extension EventReader {
  func sequenceNumber(of event: JSON) -> Int? { nil }
  var needsEndMarker: Bool { true }
}

/// The reader of one provider's format. To add one, list it in `WireFormat.providers`.
protocol Provider: EventReader {
  static var name: String { get }
  /// Whether an event is this provider's. A stream may be joined in its middle.
  static func recognises(_ event: JSON) -> Bool
  /// The same for JSON that has no framing to show that it comes from a server.
  static func recognisesBody(_ body: JSON) -> Bool
  init()
}

extension Provider {
  static func recognisesBody(_ body: JSON) -> Bool { recognises(body) }
}

extension FinishReason {
  /// Providers share most of their words, in one spelling or another.
  init?(_ word: JSON) {
    guard let word = word.string, !word.isEmpty else { return nil }
    switch String(word.lowercased().map { $0 == "-" ? "_" : $0 }) {
    case "stop", "end_turn", "stop_sequence", "complete", "completed", "eos", "word": self = .complete
    case "tool_calls", "tool_use", "tool_call", "function_call", "requires_action": self = .toolCalls
    case "length", "max_tokens", "max_output_tokens", "model_length", "model_context_window_exceeded", "limit":
      self = .length
    case "content_filter", "refusal", "safety", "recitation", "blocklist", "prohibited_content", "spii",
      "image_safety", "image_prohibited_content", "image_recitation", "sensitive":
      self = .filtered
    default: self = .other(word)
    }
  }
}

extension EventList {
  /// Adds the finish reason that `word` names, if it names one.
  ///
  /// - Parameters:
  ///   - awaitsTools: For a server that says `stop` after a call too.
  ///   - detail: What went wrong, if the word names an error.
  mutating func addFinish(_ word: JSON, awaitsTools: Bool = false, detail: String? = nil) {
    guard let reason = FinishReason(word) else { return }
    if case .other(let name) = reason, ["error", "timeout", "malformed_function_call"].contains(name.lowercased()) {
      return addError(detail ?? (name.lowercased() == "error" ? "the model stopped with an error" : name))
    }
    add(.finish(awaitsTools && reason == .complete ? .toolCalls : reason))
  }
}
