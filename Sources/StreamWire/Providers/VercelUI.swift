import MDJSON

/// Vercel's UI message stream, with the card and handoff events that chat back ends add to it.
struct VercelUI: Provider {
  static let name = "vercel-ui"

  static func recognises(_ event: JSON) -> Bool {
    guard let type = event["type"].string else { return false }
    return ["start", "start-step", "finish-step", "finish"].contains(type) || event["errorText"].isString
      || ["text-", "reasoning-", "tool-input-", "source-", "data-", "card-", "handoff-"].contains { type.hasPrefix($0) }
  }

  func sequenceNumber(of event: JSON) -> Int? { event["seq"].int }

  func read(_ event: JSON, named name: String?, into events: inout EventList) -> Verdict {
    guard let type = event["type"].string else { return .unknown }
    if readText(event, type: type, into: &events) { return type.hasPrefix("text-") ? .text : .other }
    let isKnown =
      readTool(event, type: type, into: &events) || readAttachment(event, type: type, into: &events)
      || readProgress(event, type: type, into: &events)
    return isKnown ? .other : .unknown
  }

  private func readText(_ event: JSON, type: String, into events: inout EventList) -> Bool {
    let channel: Channel = type.hasPrefix("text-") ? .text : .reasoning
    let part = (channel == .text ? "t" : "r") + (event["id"].text ?? "")
    // The id of a part that was never started tells nothing: some servers give each delta its own.
    let id = events.knows(message: part) ? part : nil
    switch type {
    case "text-start": events.start(part)
    case "reasoning-start": events.address(part)
    case "text-delta", "reasoning-delta":
      events.address(id)
      events.add(event["delta"], to: channel)
    case "text-end", "reasoning-end":
      events.address(id)
      // Reasoning often ends after the text has begun, and must not split it.
      if id != nil || channel == .text { events.endMessage() }
    default: return false
    }
    return true
  }

  private func readTool(_ event: JSON, type: String, into events: inout EventList) -> Bool {
    guard let id = event["toolCallId"].string else { return false }
    switch type {
    case "tool-input-start": events.add(.toolCall(id: id, name: event["toolName"].string ?? "tool"))
    case "tool-input-delta": events.addToolArguments(id: id, fragment: event["inputTextDelta"])
    case "tool-input-available", "tool-input-error":
      events.addToolCall(id: id, name: event["toolName"].string, arguments: event["input"])
    // A preliminary output is followed by the final one, or by an error.
    case "tool-output-available" where event["preliminary"].bool == true: break
    case "tool-approval-request": events.addApproval(id: event["approvalId"].string ?? id)
    case "tool-output-available": events.add(.toolResult(id: id, output: event["output"].text ?? "", isError: false))
    case "tool-output-denied": events.add(.toolResult(id: id, output: "denied", isError: true))
    default: break
    }
    if let error = event["errorText"].string { events.add(.toolResult(id: id, output: error, isError: true)) }
    return true
  }

  private func readAttachment(_ event: JSON, type: String, into events: inout EventList) -> Bool {
    switch (type, event["id"].text) {
    case ("source-url", _), ("source-document", _): events.addSource(address: event["url"], title: event["title"])
    case ("file", _):
      events.addAttachment(address: event["url"], mediaType: event["mediaType"].string, name: event["filename"])
    case ("card-start", let id?), ("card-update", let id?): events.add(.card(id: id, body: event["body"].text))
    case ("card-end", let id?): events.add(.cardEnd(id: id))
    case (_, let id) where type.hasPrefix("data-"):
      events.add(.data(name: String(type.dropFirst("data-".count)), id: id, json: event["data"].source))
    default: return false
    }
    return true
  }

  private func readProgress(_ event: JSON, type: String, into events: inout EventList) -> Bool {
    switch type {
    // Streams that a server has merged each bring a start, between their parts.
    case "start": if events.isTextOpen { events.beginTurn() } else { events.turn.reopen() }
    case "message-metadata": break
    case "start-step": events.add(.stepStart)
    case "finish-step":
      events.endOtherMessageAtRest()
      events.add(.partEnd)
    case "reset-step": events.add(.stepReset)
    case "handoff-start": events.add(.handoff(.requested(reason: event["reason"].string)))
    case "handoff-agent-joined": events.add(.handoff(.agentJoined(name: event["agentName"].string)))
    case "handoff-end": events.add(.handoff(.ended(reason: event["reason"].string)))
    case "error": events.addError(event["errorText"].string ?? ErrorBody(event).message)
    case "abort": events.endTurn(type)
    case "finish": events.endTurn(event["finishReason"].string)
    default: return false
    }
    return true
  }
}
