import MDJSON

/// The AG-UI protocol. Snapshots and raw events repeat the text, and are not read.
struct AGUI: Provider {
  static let name = "ag-ui"

  private var message: String?
  private var isFromModel = true
  /// A chunk may leave out its id.
  private var call: String?
  private var usage = Usage()

  static func recognises(_ event: JSON) -> Bool {
    let type = event["type"].string ?? ""
    return ["RUN_STARTED", "RUN_ERROR", "RUN_FINISHED"].contains(type) || type.hasPrefix("TEXT_MESSAGE_")
      || type.hasPrefix("TOOL_CALL_")
  }

  mutating func read(_ event: JSON, named name: String?, into events: inout EventList) -> Bool {
    switch event["type"].string {
    case "TEXT_MESSAGE_START", "TEXT_MESSAGE_CONTENT", "TEXT_MESSAGE_CHUNK": readText(event, into: &events)
    case "REASONING_MESSAGE_START", "THINKING_TEXT_MESSAGE_START": events.add(.partEnd)
    case "REASONING_MESSAGE_CONTENT", "REASONING_MESSAGE_CHUNK", "THINKING_TEXT_MESSAGE_CONTENT":
      events.add(event["delta"], to: .reasoning)
    case "TOOL_CALL_START", "TOOL_CALL_ARGS", "TOOL_CALL_CHUNK":
      call = event["toolCallId"].string ?? call
      if let call, let name = event["toolCallName"].string { events.addStep(id: call, name: name, arguments: nil) }
      events.addToolArguments(id: call, fragment: event["delta"])
    case "TOOL_CALL_END": events.add(.toolArgumentsEnd(id: event["toolCallId"].string ?? "", json: nil))
    case "TOOL_CALL_RESULT": events.addToolResult(id: event["toolCallId"], output: event["content"], isError: false)
    case "RUN_ERROR": events.addError(event["message"].string)
    case "RUN_FINISHED":
      for counts in event["usage"].elements {
        events.addUsage(to: &usage, input: counts["inputTokens"], output: counts["outputTokens"])
      }
      events.addEnd(event["outcome"]["type"].string == "interrupt" ? .toolCalls : .complete)
    default: return event["type"].isString
    }
    return true
  }

  private mutating func readText(_ event: JSON, into events: inout EventList) {
    if let id = event["messageId"].string, id != message {
      message = id
      isFromModel = event["role"].string ?? "assistant" == "assistant"
      events.add(.partEnd)
    }
    if isFromModel { events.add(event["delta"], to: .text) }
  }
}
