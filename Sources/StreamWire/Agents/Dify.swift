import MDBytes
import MDJSON

/// Dify's chats, agents and workflows.
struct Dify: Provider {
  static let name = "dify"

  private static let otherEvents = Set(words: "ping tts_message tts_message_end agent_log")
  private static let progressPrefixes = ["node_", "iteration_", "loop_", "parallel_branch_", "human_input_"]

  /// An agent's closing `message` repeats its answer.
  private var isAgent = false
  /// A chatflow ends its message and then its workflow, whose outputs repeat that.
  private var hasAnswered = false

  static func recognises(_ event: JSON) -> Bool {
    event["task_id"].isString && (event["event"].isString || event["workflow_run_id"].isString)
  }

  mutating func read(_ event: JSON, named name: String?, into events: inout EventList) -> Verdict {
    let data = event["data"]
    switch event["event"].string {
    case "message" where isAgent: break
    case "message", "agent_message", "text_chunk":
      let isWholeReply = event["metadata"].exists && !events.turn.hasText
      isAgent = event["event"].string == "agent_message"
      events.add(event["answer"].or(data["text"]), to: .text)
      if isWholeReply, !isAgent { readEnd(event["metadata"], into: &events) }
      return .text
    case "message_replace", "text_replace":
      events.add(.stepReset)
      events.add(event["answer"].or(data["text"]), to: .text)
      return .text
    case "agent_thought": readThought(event, into: &events)
    case "message_file": events.addAttachment(address: event["url"], mediaType: event["type"].string)
    case "message_end": readEnd(event["metadata"], into: &events)
    case "workflow_started":
      events.beginTurn()
      self = Dify()
    case "human_input_required": readForm(data, into: &events)
    case nil where !Self.recognises(event): return .unknown
    case "workflow_finished", "workflow_paused", nil: readOutcome(data, into: &events)
    case "error": events.addError(event["message"].string)
    case let type? where Self.progressPrefixes.contains { type.hasPrefix($0) }: return .aside
    case let type?: return Self.otherEvents.contains(type) ? .other : .unknown
    }
    return .other
  }

  /// It is sent again as it fills. Its `thought` repeats the text.
  private func readThought(_ thought: JSON, into events: inout EventList) {
    guard let id = thought["id"].string, let tool = thought["tool"].string, !tool.isEmpty else { return }
    events.addStep(id: id, name: tool, arguments: thought["tool_input"].text)
    guard !thought["observation"].range.isEmpty else { return }
    events.addToolResult(id: thought["id"], output: thought["observation"], isError: false)
  }

  /// A pause names its forms once more.
  private func readForm(_ form: JSON, into events: inout EventList) {
    let id = "form-\(form["form_id"].text ?? "")"
    guard form["form_content"].exists, !events.knows(message: id) else { return }
    events.address(id)
    events.addMessage(form["form_content"])
    let choices = form["actions"].elements.map { ($0["id"].text ?? "", $0["title"].text ?? "") }
    events.addCard(id: id, lead: nil, choices: choices)
  }

  /// A workflow's failure may still follow.
  private mutating func readEnd(_ metadata: JSON, into events: inout EventList) {
    for resource in metadata["retriever_resources"].elements {
      events.addSource(address: .missing, title: resource["document_name"])
    }
    events.addUsage(input: metadata["usage"]["prompt_tokens"], output: metadata["usage"]["completion_tokens"])
    events.endTurn()
    isAgent = false
    hasAnswered = true
  }

  private mutating func readOutcome(_ workflow: JSON, into events: inout EventList) {
    defer { hasAnswered = false }
    var outputs = workflow["outputs"].members.map { $0.value }.filter { $0.source != "[]" }
    // Nothing says which output was streamed, but its size does. Several may also have been, one after the other.
    let streamed = outputs.firstIndex { $0.string?.utf8.count == events.turn.textCount }
    if let streamed { outputs.remove(at: streamed) } else if events.turn.hasText { outputs = [] }
    for output in outputs where !hasAnswered { events.addValue(output) }
    for reason in workflow["reasons"].elements { readForm(reason, into: &events) }
    events.endTurn(workflow["status"].string, detail: workflow["error"].string)
  }
}
