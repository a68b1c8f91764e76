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
    /// What a model has made.
    case picture, file
    case agent(name: String?)
    case handoff(WireEvent.Handoff)
    case status(Reply.Status)
    /// In a card.
    case media, currentStep
    /// "2 of 5".
    case outOf(String, Int)

    /// For a screen reader.
    case heading(level: Int)
    case code(language: String?)
    case task(isChecked: Bool)
    case table(rowCount: Int, columnCount: Int)
    case quote, separator, user
    /// A word of a spoken formula, in English: "over", "squared", "plus".
    case mathWord(String)

    /// For a front's own controls.
    case copy, send, stop, retry, regenerate

    /// Its default wording.
    public var english: String {
      switch self {
      case .reasoning: "Reasoning"
      case .sources: "Sources"
      case .image: "image"
      case .alert(let alert): alert.title
      case .running: "running"
      case .failed: "failed"
      case .picture: "Image"
      case .file: "File"
      case .agent(let name): Reply.Author.agent(name: name).label ?? ""
      case .handoff(let handoff): handoff.summary
      case .status(let status): status.english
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
