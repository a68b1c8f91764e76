import MDJSON

/// Anthropic Messages.
struct Anthropic: Provider {
  static let name = "anthropic"

  /// The tool call that each open content block holds.
  private var calls: [Int: String] = [:]

  static func recognises(_ event: JSON) -> Bool {
    switch event["type"].string {
    case "message_start", "message_delta", "message_stop", "content_block_start", "content_block_delta": true
    case "message": event["content"].isArray
    default: false
    }
  }

  mutating func read(_ event: JSON, named name: String?, into events: inout EventList) -> Bool {
    let index = event["index"].int ?? 0
    switch event["type"].string {
    case "content_block_delta": readDelta(event["delta"], call: calls[index], into: &events)
    case "content_block_start": calls[index] = open(event["content_block"], into: &events)
    case "content_block_stop":
      if let id = calls.removeValue(forKey: index) { events.add(.toolArgumentsEnd(id: id, json: nil)) }
    case "message_start": readUsage(event["message"]["usage"], into: &events)
    case "message_delta":
      readUsage(event["usage"], into: &events)
      events.addFinish(event["delta"]["stop_reason"])
    case "message_stop": events.add(.end)
    case "message": readBody(event, into: &events)
    default: return false
    }
    return true
  }

  private func readBody(_ body: JSON, into events: inout EventList) {
    for block in body["content"].elements {
      if let id = open(block, into: &events) { events.add(.toolArgumentsEnd(id: id, json: block["input"].text)) }
    }
    readUsage(body["usage"], into: &events)
    events.addFinish(body["stop_reason"])
    events.add(.end)
  }

  /// Returns the id of the tool call that the block starts. Adjacent text blocks join: citations split sentences.
  private func open(_ block: JSON, into events: inout EventList) -> String? {
    let type = block["type"].string ?? ""
    if type == "text" {
      events.add(block["text"], to: .text)
      for citation in block["citations"].elements { readCitation(citation, into: &events) }
    } else if type == "thinking" {
      events.add(.partEnd)
      events.add(block["thinking"], to: .reasoning)
    } else if type.hasSuffix("tool_use"), let id = block["id"].string {
      events.add(.toolCall(id: id, name: block["name"].string ?? type))
      return id
    } else if type.hasSuffix("tool_result"), let id = block["tool_use_id"].string {
      let isError = block["is_error"].bool ?? block["content"]["error_code"].exists
      events.add(.toolResult(id: id, output: block["content"].text ?? "", isError: isError))
    }
    return nil
  }

  private func readDelta(_ delta: JSON, call: String?, into events: inout EventList) {
    switch delta["type"].string {
    case "text_delta": events.add(delta["text"], to: .text)
    case "thinking_delta": events.add(delta["thinking"], to: .reasoning)
    case "input_json_delta": events.addToolArguments(id: call, fragment: delta["partial_json"])
    case "citations_delta": readCitation(delta["citation"], into: &events)
    default: break
    }
  }

  private func readCitation(_ citation: JSON, into events: inout EventList) {
    events.addSource(
      address: citation["url"], title: citation["title"].exists ? citation["title"] : citation["document_title"])
  }

  private func readUsage(_ usage: JSON, into events: inout EventList) {
    events.addUsage(input: usage["input_tokens"], output: usage["output_tokens"])
  }
}
