import MDJSON

/// `claude -p --output-format stream-json`, and `json`.
struct ClaudeCode: Provider {
  static let name = "claude-code"

  private var blocks = Anthropic(runsCalls: true)
  /// The last message of each agent that came as deltas, and so comes again whole. The main agent's key is empty.
  private var streamed: [String: String] = [:]
  private var lastMessage: String?
  private var subagent: String?
  private var hasText = false

  static func recognises(_ event: JSON) -> Bool {
    guard event["session_id"].isString else { return false }
    switch event["type"].string {
    case "system", "result": return event["subtype"].isString
    case "assistant", "user": return event["message"].isObject
    case "stream_event", "rate_limit_event": return true
    default: return false
    }
  }

  static func recognisesElement(_ element: JSON) -> Bool { recognises(element) }

  mutating func read(_ line: JSON, named name: String?, into events: inout EventList) -> Bool {
    let type = line["type"].string
    if ["assistant", "user", "stream_event", "result"].contains(type), line["parent_tool_use_id"].string != subagent {
      subagent = line["parent_tool_use_id"].string
      events.add(.subagent(call: subagent))
    }
    switch type {
    case "stream_event": readPartial(line["event"], into: &events)
    // An API error poses as text here, and comes again in the result.
    case "assistant" where !line["error"].exists: readWhole(line["message"], into: &events)
    case "user":
      for block in line["message"]["content"].elements {
        events.addToolResult(
          id: block["tool_use_id"], output: block["content"], isError: block["is_error"].bool == true)
      }
    case "result": readResult(line, into: &events)
    default: return type != nil
    }
    return true
  }

  /// The end of a message, and its counts, are not those of the run.
  private mutating func readPartial(_ event: JSON, into events: inout EventList) {
    if event["type"].string == "message_start" {
      streamed[subagent ?? ""] = event["message"]["id"].string ?? ""
      events.add(.partEnd)
    } else if event["index"].exists {
      note(event["content_block"])
      _ = blocks.read(event, named: nil, into: &events)
    }
  }

  private mutating func readWhole(_ message: JSON, into events: inout EventList) {
    let id = message["id"].string
    guard id ?? "" != streamed[subagent ?? ""] else { return }
    if id == nil || id != lastMessage { events.add(.partEnd) }
    lastMessage = id
    for block in message["content"].elements {
      note(block)
      blocks.read(wholeBlock: block, into: &events)
    }
  }

  private mutating func note(_ block: JSON) {
    if subagent == nil, block["type"].string == "text" { hasText = true }
  }

  private func readResult(_ result: JSON, into events: inout EventList) {
    Anthropic.readUsage(result["usage"], into: &events)
    if result["is_error"].bool == true || result["subtype"].string?.hasPrefix("error") == true {
      let errors = result["errors"].elements.compactMap { $0.text }
      events.addError(errors.isEmpty ? result["result"].or(result["subtype"]).text : errors.joined(separator: "; "))
    } else {
      if !hasText { events.addMessage(result["result"]) }
      if result["structured_output"].exists { events.add(.jsonAnswer(result["structured_output"].source)) }
    }
    events.addEnd(FinishReason(result["stop_reason"]))
  }
}
