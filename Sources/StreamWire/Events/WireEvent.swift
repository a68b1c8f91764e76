/// One thing that a server said, in terms that all providers share.
///
/// Later versions add cases, so a `switch` needs `@unknown default`. Every string in an event is untrusted.
@nonexhaustive
public enum WireEvent: Hashable, Sendable {
  /// More of the answer's markdown.
  case text(String)
  /// More of the model's reasoning.
  case reasoning(String)
  /// A whole input that is JSON of no known shape, and so is the model's own answer.
  case jsonAnswer(String)
  /// The text or reasoning that follows is a new part.
  case partEnd
  /// The server takes back the latest part of text, because it has another version of it.
  case textReset

  case toolCall(id: String, name: String)
  /// More of the JSON text of a call's arguments.
  case toolArguments(id: String, fragment: String)
  /// A call's arguments are complete. `json` replaces the fragments, if the server sent the whole.
  case toolArgumentsEnd(id: String, json: String?)
  /// The sender is an agent, and runs this call itself.
  case toolRunning(id: String)
  case toolResult(id: String, output: String, isError: Bool)

  /// What follows is the work of the subagent that this call has started, or with nil the main agent's again.
  case subagent(call: String?)

  case source(Source)
  /// Ties a stretch of the latest text to a source, which has had an event of its own.
  case citation(Citation)
  case attachment(Attachment)
  /// A value for the host. It replaces an earlier one with the same name and id.
  case data(name: String, id: String?, json: String)
  /// Opens a card, or replaces its body with this JSON text.
  case card(id: String, body: String?)
  case cardEnd(id: String)
  case handoff(Handoff)
  /// A line of plain text about the run, such as a retry. It is shown, and is no part of the answer.
  case note(String)

  case stepStart
  /// The server takes back the parts since the last ``stepStart``.
  case stepReset

  /// The counts so far, of all turns. A count that is nil stays as it was.
  case usage(Usage)
  /// Why the model stopped. Usage, or an error, may still follow.
  case finish(FinishReason)
  case failure(Failure)
  /// Something was wrong with the input, and reading went on.
  case warning(String)
  /// The model or the agent has ended a turn. The same stream may hold another.
  case turnEnd
  /// An end marker of the connection, such as `[DONE]`, or else the end of the input.
  case end
}
