import MDJSON

/// The server's events in OpenAI's Realtime API. What the model says aloud shows as its transcript.
struct OpenAIRealtime: Provider {
  static let name = "openai-realtime"

  private static let otherPrefixes = [
    "session.", "conversation.", "input_audio_buffer.", "output_audio_buffer.", "rate_limits.", "response.audio.",
    "response.output_audio.", "response.content_part.", "response.output_item.", "response.function_call_",
    "response.mcp_",
  ]

  static func recognises(_ event: JSON) -> Bool {
    let type = event["type"].string ?? ""
    return event["event_id"].isString && (type.hasPrefix("session.") || type.hasPrefix("response."))
  }

  func read(_ event: JSON, named name: String?, into events: inout EventList) -> Verdict {
    let type = event["type"].string ?? ""
    switch type {
    case "response.created": events.turn.reopen()
    case "response.output_text.delta", "response.text.delta", "response.output_audio_transcript.delta",
      "response.audio_transcript.delta":
      events.address(event["item_id"].string)
      events.add(event["delta"], to: .text)
      return .text
    case "response.output_text.done", "response.text.done", "response.output_audio_transcript.done",
      "response.audio_transcript.done":
      break
    case "response.output_item.done": readItem(event["item"], into: &events)
    case "response.done":
      readEnd(event["response"], into: &events)
      return .aside
    default: return Self.otherPrefixes.contains { type.hasPrefix($0) } ? .other : .unknown
    }
    return .other
  }

  private func readItem(_ item: JSON, into events: inout EventList) {
    events.address(item["id"].string)
    // An item that was interrupted may hold less than its deltas did.
    events.set(item["content"].elements.map { $0["text"].or($0["transcript"]) }, in: .text, mayLag: true)
    if item["type"].string == "function_call", let id = item["call_id"].string {
      events.addToolCall(id: id, name: item["name"].string, arguments: item["arguments"])
    }
    events.endMessage()
  }

  private func readEnd(_ response: JSON, into events: inout EventList) {
    let items = response["output"].elements
    if !events.turn.hasContent { for item in items { readItem(item, into: &events) } }
    events.addUsage(input: response["usage"]["input_tokens"], output: response["usage"]["output_tokens"])
    let details = response["status_details"]
    let status = response["status"].string
    events.endTurn(
      status == "incomplete" ? details["reason"].string ?? status : status,
      awaitsTools: items.contains { $0["type"].string == "function_call" },
      detail: details["error"]["message"].or(details["error"]["code"]).string)
  }
}
