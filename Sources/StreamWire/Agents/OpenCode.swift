import MDJSON

/// `opencode run --format json`. It has no end marker, so a run is whole if its last step has finished.
struct OpenCode: Provider {
  static let name = "opencode"

  private(set) var needsEndMarker = true
  private var usage = Usage()

  static func recognises(_ event: JSON) -> Bool {
    event["sessionID"].isString && event["type"].isString && event["timestamp"].exists
  }

  mutating func read(_ event: JSON, named name: String?, into events: inout EventList) -> Bool {
    let part = event["part"]
    switch event["type"].string {
    case "step_start": needsEndMarker = true
    case "text": events.addMessage(part["text"])
    case "reasoning": events.addMessage(part["text"], to: .reasoning)
    case "tool_use":
      let state = part["state"]
      events.addStep(id: part["callID"].string ?? "", name: part["tool"].string, arguments: state["input"].text)
      let hasFailed = state["status"].string == "error" || state["metadata"]["exit"].int ?? 0 != 0
      events.addToolResult(id: part["callID"], output: state["error"].or(state["output"]), isError: hasFailed)
    case "step_finish": readFinish(of: part, into: &events)
    case "error": events.addError(event["error"]["data"]["message"].or(event["error"]["name"]).text)
    default: return Self.recognises(event)
    }
    return true
  }

  private mutating func readFinish(of step: JSON, into events: inout EventList) {
    let tokens = step["tokens"]
    events.addUsage(
      to: &usage, input: tokens["input"], tokens["cache"]["read"], tokens["cache"]["write"], output: tokens["output"],
      tokens["reasoning"])
    guard FinishReason(step["reason"]) != .toolCalls else { return }
    needsEndMarker = false
    events.addFinish(step["reason"])
  }
}
