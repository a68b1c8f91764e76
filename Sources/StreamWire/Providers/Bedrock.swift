import MDBytes
import MDJSON

/// Amazon Bedrock's Converse and InvokeModel. The second wraps each model's own events.
struct Bedrock: Provider {
  static let name = "bedrock"

  private static let eventNames = Set(
    words: "messageStart contentBlockStart contentBlockDelta contentBlockStop messageStop metadata")

  private var calls: [Int: String] = [:]
  private var model: AnyEventReader?

  static func recognises(_ event: JSON) -> Bool {
    event["messageStart"].or(event["contentBlockDelta"]).isObject
      || (event["output"]["message"].isObject && event["stopReason"].isString)
  }

  mutating func read(_ event: JSON, named name: String?, into events: inout EventList) -> Bool {
    if name == "chunk" {
      let bytes = event["bytes"].string.flatMap { [UInt8](base64: $0) }
      guard let chunk = bytes.flatMap({ try? JSON(parsing: $0) }) else { return false }
      let metrics = chunk["amazon-bedrock-invocationMetrics"]
      events.addUsage(
        input: metrics["inputTokenCount"], metrics["cacheReadInputTokenCount"], metrics["cacheWriteInputTokenCount"],
        output: metrics["outputTokenCount"])
      let isKnown = read(chunk, named: nil, into: &events)
      // The text lies in the decoded chunk, so this event's shape says nothing of the next one's.
      events.additions = .other
      return isKnown
    }
    if let name, Self.eventNames.contains(name) {
      readConverse(event, named: name, into: &events)
    } else if let (name, inner) = event.members.first(where: { Self.eventNames.contains($0.key) }), model == nil {
      readConverse(inner, named: name, into: &events)
    } else if event["output"]["message"].exists {
      readBody(event, into: &events)
    } else {
      return readModel(event, into: &events)
    }
    return true
  }

  private mutating func readConverse(_ event: JSON, named name: String, into events: inout EventList) {
    let index = event["contentBlockIndex"].int ?? 0
    let delta = event["delta"]
    switch name {
    case "contentBlockStart":
      guard let id = event["start"]["toolUse"]["toolUseId"].string else { break }
      calls[index] = id
      events.add(.toolCall(id: id, name: event["start"]["toolUse"]["name"].string ?? "tool"))
    case "contentBlockDelta":
      events.add(delta["reasoningContent"]["text"], to: .reasoning)
      events.add(delta["text"], to: .text)
      events.addToolArguments(id: calls[index], fragment: delta["toolUse"]["input"])
      readCitation(delta["citation"], into: &events)
    case "contentBlockStop":
      if let id = calls.removeValue(forKey: index) { events.add(.toolArgumentsEnd(id: id, json: nil)) }
    default: readEnd(event, into: &events)
    }
  }

  private func readBody(_ body: JSON, into events: inout EventList) {
    for block in body["output"]["message"]["content"].elements {
      events.add(block["reasoningContent"]["reasoningText"]["text"], to: .reasoning)
      events.add(block["text"], to: .text)
      for cited in block["citationsContent"]["content"].elements { events.add(cited["text"], to: .text) }
      for citation in block["citationsContent"]["citations"].elements { readCitation(citation, into: &events) }
      let call = block["toolUse"]
      if let id = call["toolUseId"].string {
        events.addToolCall(id: id, name: call["name"].string, arguments: call["input"])
      }
    }
    readEnd(body, into: &events)
  }

  private func readCitation(_ citation: JSON, into events: inout EventList) {
    events.addSource(address: citation["location"]["web"]["url"].or(citation["source"]), title: citation["title"])
  }

  private func readEnd(_ event: JSON, into events: inout EventList) {
    let usage = event["usage"]
    events.addUsage(
      input: usage["inputTokens"], usage["cacheReadInputTokens"], usage["cacheWriteInputTokens"],
      output: usage["outputTokens"])
    events.addFinish(event["stopReason"])
  }

  /// Titan, Llama and Mistral have shapes that only Bedrock sends.
  private mutating func readModel(_ event: JSON, into events: inout EventList) -> Bool {
    let output = event["outputs"][0].or(event)
    let text = event["outputText"].or(event["generation"]).or(event["outputs"][0]["text"])
    guard text.isString else {
      if model == nil { model = WireFormat.reader(for: event) }
      return model?.read(event, named: nil, into: &events) ?? false
    }
    events.add(text, to: .text)
    events.addFinish(output["completionReason"].or(output["stop_reason"]))
    return true
  }
}
