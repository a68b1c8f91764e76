import MDJSON

/// `codex exec --json`.
struct Codex: Provider {
  static let name = "codex"

  private var plans = PlanUpdates()

  static func recognises(_ event: JSON) -> Bool {
    let type = event["type"].string ?? ""
    return type == "thread.started" || type.hasPrefix("turn.") || (type.hasPrefix("item.") && event["item"].isObject)
  }

  mutating func read(_ event: JSON, named name: String?, into events: inout EventList) -> Verdict {
    switch event["type"].string {
    case "item.started", "item.updated": return readItem(event["item"], isComplete: false, into: &events)
    case "item.completed": return readItem(event["item"], isComplete: true, into: &events)
    case "turn.started": events.beginTurn()
    case "turn.completed":
      events.addUsage(input: event["usage"]["input_tokens"], output: event["usage"]["output_tokens"])
      events.endTurn()
    case "turn.failed":
      events.endTurn("error", detail: ErrorBody.message(inEvent: Array((event["error"]["message"].string ?? "").utf8)))
    case "error":
      // Any other comes again when the turn fails.
      if let message = event["message"].string, message.hasPrefix("Reconnecting") { events.add(.note(message)) }
    case "thread.started": break
    default: return .unknown
    }
    return .other
  }

  private mutating func readItem(_ item: JSON, isComplete: Bool, into events: inout EventList) -> Verdict {
    let type = item["type"].string
    if ["agent_message", "plan", "reasoning"].contains(type) {
      guard isComplete else { return .other }
      events.addMessage(item["text"], to: type == "reasoning" ? .reasoning : .text)
      return .text
    }
    if type == "todo_list" {
      plans.read(item["items"], into: &events)
      return .other
    }
    guard let id = item["id"].string, let (name, arguments) = Self.call(of: item) else { return .unknown }
    events.addStep(id: id, name: name, arguments: arguments)
    if isComplete { readResult(of: item, id: id, into: &events) }
    return .other
  }

  private func readResult(of item: JSON, id: String, into events: inout EventList) {
    let status = item["status"].string
    let isError = status == "failed" || status == "declined"
    let output = item["error"]["message"].or(item["aggregated_output"]).or(item["result"]["content"])
    guard isError, output.text?.isEmpty != false else {
      return events.addToolResult(id: item["id"], output: output, isError: isError)
    }
    let reason = status == "declined" ? "Declined" : item["exit_code"].int.map { "Exit code \($0)" }
    events.add(.toolResult(id: id, output: reason ?? "", isError: true))
  }

  private static func call(of item: JSON) -> (name: String?, arguments: String?)? {
    switch item["type"].string {
    case "command_execution": ("shell", String(jsonObject: [("command", item["command"])]))
    case "mcp_tool_call": (item["tool"].string, item["arguments"].text)
    case "collab_tool_call": (item["tool"].string, String(jsonObject: [("prompt", item["prompt"])]))
    case "web_search": ("web_search", String(jsonObject: [("query", item["query"])]))
    case "file_change": ("edit", String(jsonObject: [("changes", item["changes"])]))
    default: nil
    }
  }
}
