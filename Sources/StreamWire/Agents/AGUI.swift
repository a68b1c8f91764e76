import MDBytes
import MDJSON

/// The AG-UI protocol.
struct AGUI: Provider {
  static let name = "ag-ui"

  private static let otherTypes = Set(
    words: """
      STEP_STARTED STEP_FINISHED SUBAGENT_STARTED SUBAGENT_FINISHED SUBAGENT_ERROR REASONING_START REASONING_END
      REASONING_ENCRYPTED_VALUE THINKING_START THINKING_END THINKING_TEXT_MESSAGE_END REASONING_MESSAGE_START
      """)
  private static let asideTypes = Set(words: "STATE_SNAPSHOT STATE_DELTA ACTIVITY_SNAPSHOT ACTIVITY_DELTA RAW CUSTOM")

  /// A chunk may leave out its id.
  private var message: String?
  private var call: String?

  static func recognises(_ event: JSON) -> Bool {
    let type = event["type"].string ?? ""
    return ["RUN_STARTED", "RUN_ERROR", "RUN_FINISHED", "MESSAGES_SNAPSHOT"].contains(type)
      || type.hasPrefix("TEXT_MESSAGE_") || type.hasPrefix("TOOL_CALL_")
  }

  mutating func read(_ event: JSON, named name: String?, into events: inout EventList) -> Verdict {
    let type = event["type"].string ?? ""
    events.address(nil, by: Self.author(of: event))
    switch type {
    case "TEXT_MESSAGE_START":
      message = event["messageId"].string
      events.start(message, by: Self.author(of: event))
    case "TEXT_MESSAGE_CONTENT", "TEXT_MESSAGE_CHUNK", "REASONING_MESSAGE_CONTENT", "REASONING_MESSAGE_CHUNK":
      address(event, in: &events)
      if type.hasSuffix("CHUNK") { events.endOtherMessageAtRest() }
      events.add(event["delta"], to: type.hasPrefix("TEXT") ? .text : .reasoning)
      return type.hasPrefix("TEXT") ? .text : .other
    case "TEXT_MESSAGE_END", "REASONING_MESSAGE_END":
      address(event, in: &events)
      events.endMessage()
    case "THINKING_TEXT_MESSAGE_START": events.add(.partEnd)
    case "THINKING_TEXT_MESSAGE_CONTENT": events.add(event["delta"], to: .reasoning)
    case "MESSAGES_SNAPSHOT":
      readSnapshot(Array(event["messages"].elements), into: &events)
      return .aside
    case "TOOL_CALL_START", "TOOL_CALL_ARGS", "TOOL_CALL_CHUNK":
      call = event["toolCallId"].string ?? call
      if let call, let name = event["toolCallName"].string { events.addStep(id: call, name: name, arguments: nil) }
      events.addToolArguments(id: call, fragment: event["delta"])
    case "TOOL_CALL_END": events.add(.toolArgumentsEnd(id: event["toolCallId"].string ?? "", json: nil))
    case "TOOL_CALL_RESULT": events.addToolResult(id: event["toolCallId"], output: event["content"], isError: false)
    // A run may start another within itself.
    case "RUN_STARTED": if event["parentRunId"].exists { events.turn.reopen() } else { events.beginTurn() }
    case "RUN_ERROR": events.endTurn("error", detail: event["message"].string)
    case "RUN_FINISHED":
      readEnd(event, into: &events)
      return .aside
    default: return Self.otherTypes.contains(type) ? .other : Self.asideTypes.contains(type) ? .aside : .unknown
    }
    return .other
  }

  private static func author(of item: JSON) -> Author {
    let isModel = ["assistant", "reasoning", nil].contains(item["role"].string)
    return isModel ? Author(subagent: item["subagentRunId"].string) : .other
  }

  private mutating func address(_ event: JSON, in events: inout EventList) {
    message = event["messageId"].string ?? message
    events.address(message, by: Self.author(of: event))
  }

  /// What stands before the user's last message belongs to earlier runs.
  private func readSnapshot(_ messages: [JSON], into events: inout EventList) {
    for item in messages.reversed().prefix(while: { $0["role"].string != "user" }).reversed() {
      let id = item["id"].string ?? item["content"].source
      let isKnown = events.knows(message: id)
      events.address(id, by: Self.author(of: item))
      let pieces = [item["content"]] + item["content"].elements.map { $0["text"] }
      events.set(pieces, in: item["role"].string == "reasoning" ? .reasoning : .text, mayLag: true)
      guard !isKnown else { continue }
      for call in item["toolCalls"].elements {
        let function = call["function"]
        events.addStep(
          id: call["id"].string ?? "", name: function["name"].string, arguments: function["arguments"].text)
      }
      events.addToolResult(id: item["toolCallId"], output: item["content"], isError: item["error"].exists)
      events.endMessage()
    }
  }

  private func readEnd(_ event: JSON, into events: inout EventList) {
    for counts in event["usage"].elements {
      events.addUsage(input: counts["inputTokens"], output: counts["outputTokens"], isStep: true)
    }
    let outcome = event["outcome"]
    events.endAllMessages()
    for interrupt in outcome["interrupts"].elements {
      let question = interrupt["message"].or(interrupt["reason"])
      guard interrupt["toolCallId"].exists else {
        events.addValue(question)
        continue
      }
      events.addApproval(id: interrupt["id"].text ?? "", asking: interrupt["message"].string)
    }
    events.endTurn(outcome["type"].or(outcome).string)
  }
}
