import MDJSON

/// Dify's chats, agents and workflows.
struct Dify: Provider {
  static let name = "dify"

  /// An agent's closing `message` repeats its answer.
  private var isAgent = false
  private var hasText = false

  static func recognises(_ event: JSON) -> Bool {
    event["task_id"].isString && (event["event"].isString || event["workflow_run_id"].isString)
  }

  mutating func read(_ event: JSON, named name: String?, into events: inout EventList) -> Bool {
    switch event["event"].string {
    case "message" where event["metadata"].exists && !hasText:
      add(event["answer"], to: &events)
      readEnd(event["metadata"], into: &events)
    case "message": if !isAgent { add(event["answer"], to: &events) }
    case "agent_message":
      isAgent = true
      add(event["answer"], to: &events)
    case "text_chunk": add(event["data"]["text"], to: &events)
    case "message_replace", "text_replace":
      events.add(.stepReset)
      add(event["answer"].or(event["data"]["text"]), to: &events)
    case "agent_thought": readThought(event, into: &events)
    case "message_file": events.addAttachment(address: event["url"], mediaType: event["type"].string)
    case "message_end": readEnd(event["metadata"], into: &events)
    case nil where !Self.recognises(event): return false
    case "workflow_finished", nil: readOutcome(event["data"], into: &events)
    case "error": events.addError(event["message"].string)
    default: break
    }
    return true
  }

  private mutating func add(_ text: JSON, to events: inout EventList) {
    hasText = true
    events.add(text, to: .text)
  }

  /// It is sent again as it fills. Its `thought` repeats the text.
  private func readThought(_ thought: JSON, into events: inout EventList) {
    guard let id = thought["id"].string, let tool = thought["tool"].string, !tool.isEmpty else { return }
    events.addStep(id: id, name: tool, arguments: thought["tool_input"].text)
    guard !thought["observation"].range.isEmpty else { return }
    events.addToolResult(id: thought["id"], output: thought["observation"], isError: false)
  }

  /// A workflow's failure may still follow.
  private func readEnd(_ metadata: JSON, into events: inout EventList) {
    for resource in metadata["retriever_resources"].elements {
      events.addSource(address: .missing, title: resource["document_name"])
    }
    events.addUsage(input: metadata["usage"]["prompt_tokens"], output: metadata["usage"]["completion_tokens"])
    events.add(.finish(.complete))
  }

  private func readOutcome(_ workflow: JSON, into events: inout EventList) {
    for (_, output) in workflow["outputs"].members where !hasText { events.addMessage(output) }
    switch workflow["status"].string {
    case "failed": events.addError(workflow["error"].string)
    case "stopped": events.addCutOff("the workflow was stopped")
    default: events.add(.finish(.complete))
    }
  }
}
