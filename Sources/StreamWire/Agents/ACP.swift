import MDJSON

/// The agent's side of the Agent Client Protocol.
struct ACP: Provider {
  static let name = "acp"

  private var message: String?
  /// What each open call has put out so far. An update holds only what has changed.
  private var outputs: [String: JSON] = [:]

  static func recognises(_ event: JSON) -> Bool {
    let result = event["result"]
    let opensSession = result["protocolVersion"].or(result["sessionId"]).exists
    return event["jsonrpc"].exists && (opensSession || event["method"].string == "session/update")
  }

  mutating func read(_ event: JSON, named name: String?, into events: inout EventList) -> Bool {
    let update = event["params"]["update"]
    switch update["sessionUpdate"].string {
    case "agent_message_chunk": readChunk(update, to: .text, into: &events)
    case "agent_thought_chunk": readChunk(update, to: .reasoning, into: &events)
    case "user_message_chunk": events.add(.partEnd)
    case "tool_call", "tool_call_update": readCall(update, into: &events)
    default: break
    }
    let end = event["result"].or(update)
    if let reason = end["stopReason"].string {
      let usage = end["usage"]
      events.addUsage(
        input: usage["inputTokens"], usage["cachedReadTokens"], usage["cachedWriteTokens"],
        output: usage["outputTokens"])
      if reason == "cancelled" { events.addCutOff("the turn was cancelled") }
      events.addEnd(FinishReason(end["stopReason"]))
    }
    return event["jsonrpc"].exists && !event["error"].exists
  }

  private mutating func readChunk(_ update: JSON, to channel: EventList.Channel, into events: inout EventList) {
    if let id = update["messageId"].string, id != message {
      message = id
      events.add(.partEnd)
    }
    let content = update["content"]
    events.add(content["text"], to: channel)
    events.addAttachment(
      address: content["uri"], data: content["data"], mediaType: content["mimeType"].string, name: content["name"])
  }

  private mutating func readCall(_ update: JSON, into events: inout EventList) {
    guard let id = update["toolCallId"].string else { return }
    let diff = update["content"].elements.first { $0["type"].string == "diff" }
    var arguments = (update["rawInput"].members.isEmpty ? diff : update["rawInput"])?.source
    if update["sessionUpdate"].string == "tool_call" {
      // A title is the tool's name at first, or a phrase about the call.
      let isName = update["title"].string?.contains(" ") == false
      if !isName, arguments == nil { arguments = String(jsonObject: [("description", update["title"])]) }
      events.addStep(id: id, name: update[isName ? "title" : "kind"].string, arguments: nil)
    }
    if let arguments { events.add(.toolArgumentsEnd(id: id, json: arguments)) }
    if update["content"][0]["content"].exists { outputs[id] = update["content"] }
    guard let status = update["status"].string, status == "completed" || status == "failed" else { return }
    let output = outputs.removeValue(forKey: id) ?? update["rawOutput"]
    events.addToolResult(id: update["toolCallId"], output: output, isError: status == "failed")
  }
}
