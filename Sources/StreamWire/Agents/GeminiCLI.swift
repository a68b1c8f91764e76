import MDJSON

/// `gemini --output-format stream-json`, and `json`.
struct GeminiCLI: Provider {
  static let name = "gemini-cli"

  /// A run may go on after an error, so that counts only if the result says so.
  private var lastError: String?

  static func recognises(_ event: JSON) -> Bool {
    switch event["type"].string {
    case "init": event["session_id"].isString
    case "message", "tool_use", "tool_result", "result":
      event["timestamp"].isString && event["role"].or(event["tool_id"]).or(event["status"]).isString
        && !event["content"].isArray
    case nil: event["stats"]["models"].isObject
    default: false
    }
  }

  mutating func read(_ event: JSON, named name: String?, into events: inout EventList) -> Verdict {
    switch event["type"].string {
    case "message" where event["role"].string != "assistant": return event["role"].string == "user" ? .other : .unknown
    case "message":
      if event["delta"].bool == true {
        events.add(event["content"], to: .text)
      } else {
        events.addMessage(event["content"])
      }
      return .text
    case "init": events.beginTurn()
    case "tool_use":
      events.addStep(
        id: event["tool_id"].string ?? "", name: event["tool_name"].string, arguments: event["parameters"].text)
    case "tool_result":
      events.addToolResult(
        id: event["tool_id"], output: event["error"]["message"].or(event["output"]),
        isError: event["status"].string == "error")
    case "error" where event["severity"].string == "warning": events.add(.warning(event["message"].text ?? "warning"))
    case "error": lastError = event["message"].string
    case "result":
      events.addUsage(input: event["stats"]["input_tokens"], output: event["stats"]["output_tokens"])
      events.endTurn(event["status"].string, detail: event["error"]["message"].string ?? lastError.take())
    case nil where Self.recognises(event):
      readBody(event, into: &events)
      return .text
    default: return .unknown
    }
    return .other
  }

  private func readBody(_ body: JSON, into events: inout EventList) {
    events.add(body["response"], to: .text)
    for tokens in body["stats"]["models"].members.map({ $0.value["tokens"] }) {
      events.addUsage(input: tokens["prompt"], output: tokens["candidates"], tokens["thoughts"], isStep: true)
    }
    if body["error"].exists { events.addError(ErrorBody(body).message) }
    events.endTurn()
  }
}
