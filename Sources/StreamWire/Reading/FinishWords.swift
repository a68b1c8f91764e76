import MDBytes
import MDJSON

extension FinishReason {
  /// Providers share most of their words, in one spelling or another.
  package init?(_ word: JSON) {
    guard let word = word.string, !word.isEmpty else { return nil }
    switch String(word.lowercased().map { $0 == "-" ? "_" : $0 }) {
    case "stop", "end_turn", "stop_sequence", "complete", "completed", "eos", "eos_token", "finish", "word":
      self = .complete
    case "tool_calls", "tool_use", "tool_call", "function_call", "requires_action": self = .toolCalls
    case "length", "max_tokens", "max_output_tokens", "model_length", "model_context_window_exceeded", "limit":
      self = .length
    case "content_filter", "refusal", "safety", "recitation", "blocklist", "prohibited_content", "spii",
      "image_safety", "image_prohibited_content", "image_recitation", "sensitive", "guardrail_intervened",
      "content_filtered":
      self = .filtered
    default: self = .other(word)
    }
  }
}

extension EventList {
  private static let failureWords = Set(
    words: """
      error timeout malformed_function_call unexpected_tool_call too_many_tool_calls malformed_response
      missing_thought_signature malformed_model_output malformed_tool_use schema_enforcement_failed
      """)

  /// Adds the finish reason that `word` names, if it names one.
  ///
  /// - Parameters:
  ///   - awaitsTools: For a server that says `stop` after a call too.
  ///   - detail: What went wrong, if the word names an error.
  mutating func addFinish(_ word: JSON, awaitsTools: Bool = false, detail: String? = nil) {
    guard let reason = FinishReason(word) else { return }
    if case .other(let name) = reason, Self.failureWords.contains(name.lowercased()) {
      return addError(detail ?? (name.lowercased() == "error" ? "the model stopped with an error" : name))
    }
    add(.finish(awaitsTools && reason == .complete ? .toolCalls : reason))
  }
}
