import MDJSON

/// `codex exec --json`.
struct Codex: Provider {
  static let name = "codex"

  static func recognises(_ event: JSON) -> Bool {
    let type = event["type"].string ?? ""
    return type == "thread.started" || type.hasPrefix("turn.") || (type.hasPrefix("item.") && event["item"].isObject)
  }

  func read(_ event: JSON, named name: String?, into events: inout EventList) -> Verdict {
    switch event["type"].string {
    case "item.started", "item.updated": return readItem(event["item"], isComplete: false, into: &events)
    case "item.completed": return readItem(event["item"], isComplete: true, into: &events)
    case "turn.started": events.beginTurn()
    case "turn.completed":
      events.addUsage(input: event["usage"]["input_tokens"], output: event["usage"]["output_tokens"])
      events.endTurn()
    case "turn.failed":
      events.endTurn("error", detail: ErrorBody.message(inEvent: Array((event["error"]["message"].string ?? "").utf8)))
    // An `error` may only announce a retry. If the turn fails, that says so again.
    case "thread.started", "error": break
    default: return .unknown
    }
    return .other
  }

  private func readItem(_ item: JSON, isComplete: Bool, into events: inout EventList) -> Verdict {
    let type = item["type"].string
    if ["agent_message", "plan", "reasoning"].contains(type) {
      guard isComplete else { return .other }
      events.addMessage(item["text"], to: type == "reasoning" ? .reasoning : .text)
      return .text
    }
    guard let id = item["id"].string, let (name, arguments) = Self.call(of: item) else { return .unknown }
    events.addStep(id: id, name: name, arguments: arguments)
    // A plan stays open for the whole turn, and must not hold back what follows.
    guard isComplete || type == "todo_list" else { return .other }
    let output = item["error"]["message"].or(item["aggregated_output"]).or(item["result"]["content"])
    events.addToolResult(
      id: item["id"], output: output, isError: ["failed", "declined"].contains(item["status"].string))
    return .other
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
