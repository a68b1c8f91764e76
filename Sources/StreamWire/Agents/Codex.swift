import MDJSON

/// `codex exec --json`.
struct Codex: Provider {
  static let name = "codex"

  static func recognises(_ event: JSON) -> Bool {
    let type = event["type"].string ?? ""
    return type == "thread.started" || type.hasPrefix("turn.") || (type.hasPrefix("item.") && event["item"].isObject)
  }

  func read(_ event: JSON, named name: String?, into events: inout EventList) -> Bool {
    switch event["type"].string {
    case "item.started", "item.updated": readItem(event["item"], isComplete: false, into: &events)
    case "item.completed": readItem(event["item"], isComplete: true, into: &events)
    case "turn.completed":
      events.addUsage(input: event["usage"]["input_tokens"], output: event["usage"]["output_tokens"])
      events.addEnd()
    case "turn.failed":
      events.addError(ErrorBody.message(inEvent: Array((event["error"]["message"].string ?? "").utf8)))
      events.addEnd()
    // An `error` may only announce a retry. If the turn fails, that says so again.
    default: return event["type"].isString
    }
    return true
  }

  private func readItem(_ item: JSON, isComplete: Bool, into events: inout EventList) {
    let type = item["type"].string
    if ["agent_message", "plan", "reasoning"].contains(type) {
      if isComplete { events.addMessage(item["text"], to: type == "reasoning" ? .reasoning : .text) }
      return
    }
    guard let id = item["id"].string, let (name, arguments) = Self.call(of: item) else { return }
    events.addStep(id: id, name: name, arguments: arguments)
    // A plan stays open for the whole turn, and must not hold back what follows.
    guard isComplete || type == "todo_list" else { return }
    let output = item["error"]["message"].or(item["aggregated_output"]).or(item["result"]["content"])
    events.addToolResult(
      id: item["id"], output: output, isError: ["failed", "declined"].contains(item["status"].string))
  }

  private static func call(of item: JSON) -> (name: String?, arguments: String?)? {
    switch item["type"].string {
    case "command_execution": ("shell", String(jsonObject: [("command", item["command"])]))
    case "mcp_tool_call": (item["tool"].string, item["arguments"].text)
    case "collab_tool_call": (item["tool"].string, String(jsonObject: [("prompt", item["prompt"])]))
    case "web_search": ("web_search", String(jsonObject: [("query", item["query"])]))
    case "file_change": ("edit", String(jsonObject: [("changes", item["changes"])]))
    case "todo_list": ("plan", String(jsonObject: [("todos", item["items"])]))
    default: nil
    }
  }
}
