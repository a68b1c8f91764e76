import MDChat
import StreamMarkdown
import StreamWire

struct ExitStatus: Equatable {
  let code: Int32

  static let success = ExitStatus(code: 0)
  static let failure = ExitStatus(code: 1)
  static let badInput = ExitStatus(code: 2)
  static let cutOff = ExitStatus(code: 3)

  /// The status that a shell reports for a process that this signal ended.
  static func signal(_ number: Int32) -> ExitStatus { ExitStatus(code: 128 + number) }

  var isSignal: Bool { code > 128 }
}

/// A fault that the user can mend. The message names the cause.
struct CommandError: Error {
  enum Kind {
    case general
    /// There is no use in going on to the next input.
    case unwritableOutput
    /// The reader has seen enough, as `head` has. That is no fault.
    case closedOutput
  }

  static let closedOutput = CommandError("", kind: .closedOutput)

  let message: String
  let kind: Kind

  init(_ message: String, kind: Kind = .general) {
    self.message = message
    self.kind = kind
  }
}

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

  private mutating func add(_ failure: Failure) {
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
