import MDChat
import MDRender
import StreamMarkdown
import StreamWire

extension Presentation {
  /// A fixed word or sentence. Later versions add cases, for which a translation can fall back on ``english``.
  @nonexhaustive
  public enum Phrase: Hashable, Sendable {
    case reasoning, sources
    /// Stands for an image that has no description.
    case image
    case alert(Block.Alert)
    /// After the line of a tool call.
    case running, failed
    /// After a file that a call names, or an item of its plan.
    case newFile, deletedFile, taskInProgress, taskCancelled
    /// In place of the middle of a long script or result. There are always several.
    case linesLeftOut(Int)
    /// What a model has made.
    case picture, file
    case agent(name: String?)
    case handoff(WireEvent.Handoff)
    case status(Reply.Status)
    case failure(WireEvent.Failure)
    /// The token limit or a filter has stopped the model.
    case cutShort(WireEvent.FinishReason)
    case delivery(Conversation.Prompt.Delivery)
    /// In a card.
    case media, currentStep
    /// Empty for an action that is ready.
    case action(Card.Action.State)
    /// "2 of 5".
    case outOf(String, Int)

    /// For a screen reader.
    case heading(level: Int)
    case code(language: String?)
    case task(isChecked: Bool)
    case table(rowCount: Int, columnCount: Int)
    case quote, separator, user, button, unavailable
    case input(Card.Input.Kind)
    /// A word of a spoken formula, in English: "over", "squared", "plus".
    case mathWord(String)

    /// For a front's own controls.
    case copy, send, stop, retry, regenerate, edit, resume, previousVersion, nextVersion, jumpToEnd, loadEarlier

    /// Its default wording.
    public var english: String {
      switch self {
      case .reasoning: "Reasoning"
      case .sources: "Sources"
      case .image: "image"
      case .alert(let alert): alert.title
      case .running: Reply.ToolCall.Words().running
      case .failed: Reply.ToolCall.Words().failed
      case .newFile: Reply.ToolCall.Words().added
      case .deletedFile: Reply.ToolCall.Words().deleted
      case .taskInProgress: Reply.ToolCall.Words().begun
      case .taskCancelled: Reply.ToolCall.Words().dropped
      case .linesLeftOut(let count): Reply.ToolCall.Words().linesLeftOut(count)
      case .picture: "Image"
      case .file: "File"
      case .agent(let name): Reply.Author.agent(name: name).label ?? ""
      case .handoff(let handoff): handoff.summary
      case .status(let status): status.english
      case .failure(let failure): failure.english
      case .cutShort(.filtered): "A content filter stopped the answer."
      case .cutShort: "The answer reached its length limit."
      case .delivery(let delivery): delivery == .failed ? "Not sent" : delivery == .sent ? "Sent" : "Sending…"
      case .action(let state): state.english
      case .button: "button"
      case .unavailable: "unavailable"
      case .input(let kind): kind.english
      case .media: "media"
      case .currentStep: "current"
      case .outOf(let part, let whole): "\(part) of \(whole)"
      case .heading(let level): "Heading level \(level)"
      case .code(let language): language.map { "Code, \($0)" } ?? "Code"
      case .task(let isChecked): isChecked ? "Done" : "Not done"
      case .table(let rowCount, let columnCount): "Table, \(rowCount) by \(columnCount)"
      case .quote: "Quote"
      case .separator: "Separator"
      case .user: "You said"
      case .mathWord(let word): word
      case .copy: "Copy"
      case .send: "Send"
      case .stop: "Stop"
      case .retry: "Retry"
      case .regenerate: "Regenerate"
      case .edit: "Edit"
      case .resume: "Resume"
      case .previousVersion: "Previous version"
      case .nextVersion: "Next version"
      case .jumpToEnd: "Jump to the end"
      case .loadEarlier: "Load earlier messages"
      }
    }
  }
}

extension Reply.Status {
  fileprivate var english: String {
    switch self {
    case .waiting: "Waiting…"
    case .thinking: "Thinking…"
    case .generating: "Writing…"
    case .handoffPending: "Waiting for a person…"
    case .humanActive: "A person is answering…"
    case .reconnecting: "Reconnecting…"
    case .finished: "Finished"
    case .cancelled: "Stopped"
    case .failed: "Failed"
    }
  }
}

extension WireEvent.Failure {
  /// Only a server's own words are added. The other messages are for a log.
  fileprivate var english: String {
    let sentence =
      switch kind {
      case .server: "The server reported an error"
      case .cutOff: "The answer broke off"
      case .connection: "The connection failed"
      case .unknownFormat, .damaged: "The answer could not be read"
      case .overLimit: "The answer was too large"
      case .http(401), .http(403): "The server refused access"
      case .http(429): "The server has had too many requests"
      case .http(500...): "The server is not available"
      case .http: "The server refused the request"
      }
    if case .http = kind, !message.isEmpty { return sentence + ": " + message }
    return kind == .server && !message.isEmpty ? sentence + ": " + message : sentence + "."
  }
}

extension Card.Input.Kind {
  fileprivate var english: String {
    switch self {
    case .text: "text field"
    case .password: "password field"
    case .date: "date"
    case .time: "time"
    case .toggle: "switch"
    case .choice(let choices, _): "choice of " + choices.map(\.label).joined(separator: ", ")
    case .rating(let maximum): "rating up to \(maximum)"
    }
  }
}
