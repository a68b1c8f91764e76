import MDJSON

/// `opencode run --format json`. It has no end marker, so a run is whole if its last step has finished.
struct OpenCode: Provider {
  static let name = "opencode"

  static func recognises(_ event: JSON) -> Bool {
    event["sessionID"].isString && event["type"].isString && event["timestamp"].exists
  }

  func read(_ event: JSON, named name: String?, into events: inout EventList) -> Verdict {
    let part = event["part"]
    switch event["type"].string {
    case "step_start": events.turn.reopen()
    case "text":
      events.addMessage(part["text"])
      return .text
    case "reasoning": events.addMessage(part["text"], to: .reasoning)
    case "tool_use":
      let state = part["state"]
      events.addStep(id: part["callID"].string ?? "", name: part["tool"].string, arguments: state["input"].text)
      let hasFailed = state["status"].string == "error" || state["metadata"]["exit"].int ?? 0 != 0
      events.addToolResult(id: part["callID"], output: state["error"].or(state["output"]), isError: hasFailed)
    case "step_finish": readFinish(of: part, into: &events)
    case "error": events.addError(event["error"]["data"]["message"].or(event["error"]["name"]).text)
    default: return .unknown
    }
    return .other
  }

  private func readFinish(of step: JSON, into events: inout EventList) {
    let tokens = step["tokens"]
    events.addUsage(
      input: tokens["input"], tokens["cache"]["read"], tokens["cache"]["write"], output: tokens["output"],
      tokens["reasoning"], isStep: true)
    events.addCost(step["cost"].double)
    if Ending(word: step["reason"].string) != .finished(.toolCalls) { events.endTurn(step["reason"].string) }
  }
}
