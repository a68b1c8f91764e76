import MDRender
import StreamMarkdown
import StreamWire

extension Reply {
  /// How an answer ended, and what its reader should be told. Every front gives the same for the same input.
  public struct Outcome: Hashable, Sendable {
    /// Its raw value is the exit status of `mdstream`.
    public enum Status: Int32, Sendable {
      /// The answer ended properly, or its reader stopped it.
      case ok
      /// The server reported an error.
      case failed
      /// The stream is of no known format, damaged or over a limit, or it has text after its end.
      case badInput
      /// The stream stopped with neither a finish reason nor an end marker, or the server cancelled the answer.
      case cutOff

      package init(_ failure: WireEvent.Failure) {
        switch failure.kind {
        case .server, .http: self = .failed
        case .cutOff, .connection: self = .cutOff
        default: self = .badInput
        }
      }
    }

    /// One thing to tell.
    @nonexhaustive
    public enum Notice: Hashable, Sendable, CustomStringConvertible {
      /// Something was wrong, and reading went on.
      case warning(String)
      case textAfterEnd
      /// The server took back a step or a text.
      case withdrawn
      /// Reasoning is hidden, and there is nothing else.
      case onlyReasoning
      case pastLimits([Limits.Kind])
      /// The model stopped before it was done.
      case stopped(WireEvent.FinishReason)
      case failure(WireEvent.Failure)

      /// One line in English. It is safe to print, though a server wrote some of its words.
      public var description: String { words.withVisibleControls }

      private var words: String {
        switch self {
        case .warning(let message): message
        case .textAfterEnd: "text after the end of the stream was left out; give each stream a file of its own"
        case .withdrawn: "the server withdrew part of the answer, which had been printed"
        case .onlyReasoning: "the reply holds only reasoning, which '--reasoning show' prints as text or HTML"
        case .pastLimits(let limits):
          "markdown past a limit is shown as plain text (\(limits.map { $0.description }.joined(separator: "; ")))"
        case .stopped(.length): "the answer was cut short by the token limit"
        case .stopped(.filtered): "the answer was stopped by a content filter"
        case .stopped(.other(let reason)): "the model stopped for the reason '\(reason)'"
        case .stopped: "the model stopped"
        case .failure(let failure) where failure.kind == .server: "the server reported an error: \(failure.message)"
        case .failure(let failure): failure.description
        }
      }
    }

    /// Whether the answer is whole.
    public package(set) var status = Status.ok
    /// In the order in which to tell them.
    public package(set) var notices: [Notice] = []

    package init(status: Status = .ok, notices: [Notice] = []) {
      self.status = status
      self.notices = notices
    }

    /// A line for each notice.
    package var message: String { notices.map { $0.description }.joined(separator: "\n") }
  }
}
