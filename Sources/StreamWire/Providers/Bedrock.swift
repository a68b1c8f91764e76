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
    let isConverse = event["output"]["message"].isObject && event["stopReason"].isString
    let output = outputs(of: event)[0].or(event)
    let isInvoke =
      text(in: event, output: output).isString && (event["inputTextTokenCount"].exists || ending(in: output).isString)
    return event["messageStart"].or(event["contentBlockDelta"]).isObject || isConverse || isInvoke
  }

  /// Titan, Llama, Mistral and Cohere's Command have shapes that only Bedrock sends.
  private static func outputs(of event: JSON) -> JSON { event["results"].or(event["outputs"]).or(event["generations"]) }

  private static func text(in event: JSON, output: JSON) -> JSON {
    let isListed = event["outputs"].or(event["generations"]).isArray
    return isListed ? output["text"] : output["outputText"].or(event["generation"])
  }

  private static func ending(in output: JSON) -> JSON {
    output["completionReason"].or(output["stop_reason"]).or(output["finish_reason"])
  }

  mutating func read(_ event: JSON, named name: String?, into events: inout EventList) -> Verdict {
    let metrics = event["amazon-bedrock-invocationMetrics"]
    events.addUsage(
      input: metrics["inputTokenCount"], metrics["cacheReadInputTokenCount"], metrics["cacheWriteInputTokenCount"],
      output: metrics["outputTokenCount"])
    if let name, Self.eventNames.contains(name) {
      readConverse(event, named: name, into: &events)
    } else if let (name, inner) = event.members.first(where: { Self.eventNames.contains($0.key) }), model == nil {
      readConverse(inner, named: name, into: &events)
    } else if event["output"]["message"].exists {
      readBody(event, into: &events)
    } else if Self.text(in: event, output: Self.outputs(of: event)[0].or(event)).isString {
      let outputs = Self.outputs(of: event)
      let output = outputs.isArray ? events.pick(from: outputs) ?? .missing : event
      events.add(Self.text(in: event, output: output), to: .text)
      events.addFinish(Self.ending(in: output).string)
    } else {
      if model == nil { model = WireFormat.auto.reader(for: event) }
      return model?.read(event, named: nil, into: &events) ?? .unknown
    }
    return .text
  }

  private mutating func readConverse(_ event: JSON, named name: String, into events: inout EventList) {
    let index = event["contentBlockIndex"].int ?? 0
    let delta = event["delta"]
    switch name {
    case "messageStart":
      events.beginTurn()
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
    events.endTurn()
  }

  private func readCitation(_ citation: JSON, into events: inout EventList) {
    events.addSource(address: citation["location"]["web"]["url"].or(citation["source"]), title: citation["title"])
  }

  private func readEnd(_ event: JSON, into events: inout EventList) {
    let usage = event["usage"]
    events.addUsage(
      input: usage["inputTokens"], usage["cacheReadInputTokens"], usage["cacheWriteInputTokens"],
      output: usage["outputTokens"])
    events.addFinish(event["stopReason"].string)
  }
}
