import MDJSON

/// Cohere's Chat, version 2.
struct Cohere: Provider {
  static let name = "cohere"

  private var calls: [Int: String] = [:]

  static func recognises(_ event: JSON) -> Bool {
    ["message-start", "content-start", "content-delta", "tool-plan-delta", "message-end"].contains(event["type"].string)
      || (event["message"]["role"].isString && event["finish_reason"].isString)
  }

  mutating func read(_ event: JSON, named name: String?, into events: inout EventList) -> Verdict {
    let message = event["delta"]["message"]
    let index = event["index"].int ?? 0
    switch event["type"].string {
    case "message-start": events.beginTurn()
    case "content-end", "citation-end": break
    case "content-start", "content-delta": readContent(message["content"], into: &events)
    case "tool-plan-delta": events.add(message["tool_plan"], to: .reasoning)
    case "tool-call-start", "tool-call-delta": readCall(message["tool_calls"], index: index, into: &events)
    case "tool-call-end":
      if let id = calls.removeValue(forKey: index) { events.add(.toolArgumentsEnd(id: id, json: nil)) }
    case "citation-start": readCitation(message["citations"], into: &events)
    case "message-end": readEnd(event["delta"], into: &events)
    case nil where Self.recognises(event):
      readBody(event["message"], into: &events)
      readEnd(event, into: &events)
    default: return .unknown
    }
    return .text
  }

  private mutating func readBody(_ message: JSON, into events: inout EventList) {
    events.add(message["tool_plan"], to: .reasoning)
    for content in message["content"].elements { readContent(content, into: &events) }
    for (index, call) in message["tool_calls"].elements.enumerated() { readCall(call, index: index, into: &events) }
    for citation in message["citations"].elements { readCitation(citation, into: &events) }
  }

  private func readContent(_ content: JSON, into events: inout EventList) {
    events.add(content["thinking"], to: .reasoning)
    events.add(content["text"], to: .text)
  }

  private mutating func readCall(_ call: JSON, index: Int, into events: inout EventList) {
    if let id = call["id"].string, let name = call["function"]["name"].string {
      calls[index] = id
      events.add(.toolCall(id: id, name: name))
    }
    events.addToolArguments(id: calls[index], fragment: call["function"]["arguments"])
  }

  private func readCitation(_ citation: JSON, into events: inout EventList) {
    let range = Range(from: citation["start"], to: citation["end"])
    for source in citation["sources"].elements {
      let document = source["document"].or(source["tool_output"])
      events.addSource(address: document["url"], title: document["title"], citedAt: range, in: .unicodeScalar)
    }
  }

  private func readEnd(_ end: JSON, into events: inout EventList) {
    events.addUsage(input: end["usage"]["tokens"]["input_tokens"], output: end["usage"]["tokens"]["output_tokens"])
    if let message = end["error"].string, !message.isEmpty { events.addError(message) }
    events.endTurn(end["finish_reason"].string)
  }
}
