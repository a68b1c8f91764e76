import MDChat
import StreamMarkdown
import StreamWire

/// How one input ended, and what to say about it on standard error.
struct Outcome {
  var status = ExitStatus.success
  var notices: [String] = []
}

extension Outcome {
  init(_ reply: Reply, warnings: [String]) {
    notices = warnings
    let limits = Limits.Kind.allCases.filter(reply.exceededLimits.contains).map(\.description)
    if !limits.isEmpty {
      notices.append("markdown past a limit is shown as plain text (\(limits.joined(separator: "; ")))")
    }
    if let failure = reply.failure {
      add(failure)
    } else if reply.finishReason == .length {
      notices.append("the answer was cut short by the token limit")
    } else if reply.finishReason == .filtered {
      notices.append("the answer was stopped by a content filter")
    } else if case .other(let reason) = reply.finishReason {
      notices.append("the model stopped for the reason '\(reason)'")
    }
  }

  private mutating func add(_ failure: WireEvent.Failure) {
    let (status, message): (ExitStatus, String) =
      switch failure.kind {
      case .server: (.failure, "the server reported an error: \(failure.message)")
      case .cutOff: (.cutOff, failure.message)
      case .unknownFormat: (.badInput, "\(failure.message); say where the text is with --text-at POINTER")
      default: (.badInput, failure.message)
      }
    self.status = status
    notices.append(message)
  }
}
