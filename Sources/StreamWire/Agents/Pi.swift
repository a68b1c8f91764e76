import MDBytes
import MDJSON

/// `pi --mode json`.
struct Pi: Provider {
  static let name = "pi"

  private static let otherTypes = Set(
    words: """
      session turn_start turn_end tool_execution_update auto_retry_end auto_compaction_start compaction_start
      queue_update
      """)

  /// Its messages have no ids.
  private var messageCount = 0
  /// That of the model's last message. It counts when the run ends.
  private var ending: (word: String?, detail: String?)

  static func recognises(_ event: JSON) -> Bool {
    switch event["type"].string {
    case "session": event["cwd"].isString
    case "agent_start": true
    case "message_update": event["assistantMessageEvent"].isObject
    case "message_start", "message_end":
      event["message"]["role"].string == "user" || event["message"]["stopReason"].exists
    default: false
    }
  }

  mutating func read(_ event: JSON, named name: String?, into events: inout EventList) -> Verdict {
    switch event["type"].string {
    case "agent_start": events.turn.reopen()
    case "message_start": messageCount += 1
    case "message_update":
      let update = event["assistantMessageEvent"]
      events.address(String(messageCount))
      if update["type"].string == "text_delta" { events.add(update["delta"], to: .text) }
      if update["type"].string == "thinking_delta" { events.add(update["delta"], to: .reasoning) }
    case "message_end":
      guard event["message"]["role"].string == "assistant" else { break }
      readWhole(event["message"], into: &events)
      return .text
    case "tool_execution_start":
      events.addStep(
        id: event["toolCallId"].string ?? "", name: event["toolName"].string, arguments: event["args"].text)
    case "tool_execution_end":
      let output = event["result"]["content"].or(event["result"])
      events.addToolResult(id: event["toolCallId"], output: output, isError: event["isError"].bool == true)
    case "auto_retry_start":
      events.addRetry(attempt: event["attempt"], of: event["maxAttempts"], cause: [event["errorMessage"]])
    case "compaction_end", "auto_compaction_end":
      if event["result"].exists { events.addCompaction(tokensBefore: event["result"]["tokensBefore"]) }
    case "agent_end":
      if event["willRetry"].bool != true { events.endTurn(ending.word, detail: ending.detail) }
      ending = (nil, nil)
    case let type: return Self.otherTypes.contains(type ?? "") ? .other : .unknown
    }
    return .other
  }

  private mutating func readWhole(_ message: JSON, into events: inout EventList) {
    events.address(String(messageCount))
    events.set(message["content"].elements.map { $0["thinking"] }, in: .reasoning)
    events.set(message["content"].elements.map { $0["text"] }, in: .text)
    events.endMessage()
    let usage = message["usage"]
    events.addUsage(
      input: usage["input"], usage["cacheRead"], usage["cacheWrite"], output: usage["output"], isStep: true)
    events.addCost(usage["cost"]["total"].double)
    ending = (message["stopReason"].string, message["errorMessage"].string)
  }
}
