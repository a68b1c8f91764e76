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
