import MDChat
import StreamMarkdown
import StreamWire

extension Reply {
  /// What the command would say about it on standard error. A server wrote some of the words.
  var notices: [String] { [limitNotice, endingNotice].compactMap { $0 } }

  private var limitNotice: String? {
    let limits = Limits.Kind.allCases.filter(exceededLimits.contains).map { $0.description }
    return limits.isEmpty ? nil : "markdown past a limit is shown as plain text (\(limits.joined(separator: "; ")))"
  }

  private var endingNotice: String? {
    if let failure {
      return failure.kind == .server ? "the server reported an error: \(failure.message)" : failure.message
    }
    switch finishReason {
    case .length: return "the answer was cut short by the token limit"
    case .filtered: return "the answer was stopped by a content filter"
    case .other(let reason): return "the model stopped for the reason '\(reason)'"
    default: return nil
    }
  }
}
