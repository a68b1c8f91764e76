import MDBytes
import MDJSON

/// The agent's side of the Agent Client Protocol, in versions 1 and 2.
struct ACP: Provider {
  static let name = "acp"

  private static let otherUpdates = Set(
    words: """
      user_message available_commands_update current_mode_update config_option_update session_info_update
      """)

  /// What each open call has put out so far. An update holds only what has changed.
  private var outputs: [String: JSON] = [:]
  private var plans = PlanUpdates()
  private var cost = RunningCost()

  static func recognises(_ event: JSON) -> Bool {
    let result = event["result"]
    let opensSession = result["protocolVersion"].or(result["sessionId"]).exists
    return event["jsonrpc"].exists && (opensSession || event["method"].string == "session/update")
  }

  mutating func read(_ event: JSON, named name: String?, into events: inout EventList) -> Verdict {
    guard event["jsonrpc"].exists, !event["error"].exists else { return .unknown }
    let update = event["params"]["update"]
    switch update["sessionUpdate"].string {
    case "agent_message_chunk": return readChunk(update, to: .text, into: &events)
    case "agent_thought_chunk": return readChunk(update, to: .reasoning, into: &events)
    case "agent_message": return readWhole(update, to: .text, into: &events)
    case "agent_thought": return readWhole(update, to: .reasoning, into: &events)
    case "user_message_chunk":
      events.endAllMessages()
      events.add(.partEnd)
    case "tool_call", "tool_call_update": readCall(update, into: &events)
    case "plan", "plan_update":
      plans.read(update["entries"].or(update["plan"]["entries"]).or(update["plan"]["content"]), into: &events)
    case "usage_update":
      guard update["cost"]["currency"].string == "USD" else { break }
      cost.read(total: update["cost"]["amount"], of: event["params"]["sessionId"], into: &events)
    case "state_update" where update["state"].string == "running": events.turn.reopen()
    case "state_update": readEnd(update, into: &events)
    case let type? where Self.otherUpdates.contains(type): break
    case _ where event["method"].string == "session/update": return .unknown
    case _ where event["method"].string == "session/request_permission": readRequest(event, into: &events)
    default: readEnd(event["result"], into: &events)
    }
    return .other
  }

  private func readChunk(_ update: JSON, to channel: Channel, into events: inout EventList) -> Verdict {
    events.address(update["messageId"].string ?? "")
    events.endOtherMessageAtRest()
    events.add(Self.text(in: update["content"]), to: channel)
    readFile(in: update["content"], into: &events)
    return .text
  }

  private func readWhole(_ update: JSON, to channel: Channel, into events: inout EventList) -> Verdict {
    let id = update["messageId"].string
    let isKnown = id.map(events.knows(message:)) == true
    events.address(id)
    events.endOtherMessageAtRest()
    events.set(update["content"].elements.map(Self.text(in:)), in: channel)
    for content in update["content"].elements where !isKnown { readFile(in: content, into: &events) }
    return .text
  }

  private static func text(in content: JSON) -> JSON { content["text"].or(content["resource"]["text"]) }

  private func readFile(in content: JSON, into events: inout EventList) {
    events.addAttachment(
      address: content["uri"], data: content["data"], mediaType: content["mimeType"].string, name: content["name"])
  }

  private mutating func readCall(_ update: JSON, into events: inout EventList) {
    guard let id = update["toolCallId"].string else { return }
    var arguments = update["rawInput"].members.isEmpty ? Self.changes(in: update["content"]) : update["rawInput"].source
    if update["title"].exists, !events.turn.knows(call: id) {
      // A title is the tool's name at first, or a phrase about the call.
      let isName = update["title"].string?.contains(" ") == false
      if !isName, arguments == nil { arguments = String(jsonObject: [("description", update["title"])]) }
      events.endMessagesOutsideFence()
      events.addStep(id: id, name: update[isName ? "title" : "kind"].string, arguments: nil)
    }
    if let arguments { events.add(.toolArgumentsEnd(id: id, json: arguments)) }
    if update["content"][0]["content"].exists { outputs[id] = update["content"] }
    guard let status = update["status"].string, status == "completed" || status == "failed" else { return }
    let output = outputs.removeValue(forKey: id) ?? update["rawOutput"]
    events.addToolResult(id: update["toolCallId"], output: output, isError: status == "failed")
  }

  private static func changes(in content: JSON) -> String? {
    let diffs = content.elements.filter { $0["type"].string == "diff" }.map { $0.source }
    return diffs.count > 1 ? #"{"changes":[\#(diffs.joined(separator: ","))]}"# : diffs.first
  }

  private func readRequest(_ request: JSON, into events: inout EventList) {
    let choices = request["params"]["options"].elements.map { ($0["optionId"].text ?? "", $0["name"].text ?? "") }
    events.addApproval(
      id: "request-\(request["id"].text ?? "")",
      asking: request["params"]["toolCall"]["title"].string.map { "May this run? \($0)" }, choices: choices)
  }

  private func readEnd(_ end: JSON, into events: inout EventList) {
    guard let reason = end["stopReason"].string else { return }
    let usage = end["usage"]
    events.addUsage(
      input: usage["inputTokens"], usage["cachedReadTokens"], usage["cachedWriteTokens"], output: usage["outputTokens"])
    events.endTurn(reason)
  }
}
