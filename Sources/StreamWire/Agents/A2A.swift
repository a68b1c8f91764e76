import MDJSON

/// The Agent2Agent protocol, in versions 0.3 and 1.0. Progress messages and the history are not the answer.
struct A2A: Provider {
  static let name = "a2a"

  private static let kinds = ["task", "message", "status-update", "artifact-update"]

  static func recognises(_ event: JSON) -> Bool {
    let payload = payload(of: event)
    let isTagged = kinds.contains(payload["kind"].string ?? "") || payload.range != event["result"].or(event).range
    let hasState = payload["status"]["state"].isString && payload["taskId"].or(payload["contextId"]).exists
    let isMessage = payload["messageId"].isString && payload["parts"].isArray
    return isTagged && (hasState || isMessage || payload["artifact"]["parts"].isArray)
  }

  private static func payload(of event: JSON) -> JSON {
    let result = event["result"].or(event)
    return result["task"].or(result["statusUpdate"]).or(result["artifactUpdate"]).or(result["message"]).or(result)
  }

  func read(_ event: JSON, named name: String?, into events: inout EventList) -> Verdict {
    guard Self.recognises(event) else { return .unknown }
    let payload = Self.payload(of: event)
    if payload["artifact"].exists { readUpdate(payload, into: &events) }
    for artifact in payload["artifacts"].elements {
      let isKnown = address(artifact, ofTask: payload["id"], in: &events)
      setText(of: artifact, in: &events)
      if !isKnown { readOtherParts(of: artifact, into: &events) }
    }
    if payload["parts"].isArray {
      readMessage(payload, into: &events)
      events.endTurn()
    }
    if payload["status"].exists { readStatus(payload["status"], isFinal: payload["final"].bool == true, into: &events) }
    return payload["artifact"].or(payload["artifacts"][0]).or(payload["parts"]).exists ? .text : .aside
  }

  /// Returns whether the artifact has come before.
  private func address(_ artifact: JSON, ofTask task: JSON, in events: inout EventList) -> Bool {
    let id = "\(task.source) \(artifact["artifactId"].source)"
    defer { events.address(id) }
    return events.knows(message: id)
  }

  private func readUpdate(_ update: JSON, into events: inout EventList) {
    let artifact = update["artifact"]
    let isKnown = address(artifact, ofTask: update["taskId"], in: &events)
    if update["append"].bool == true {
      for part in artifact["parts"].elements { events.add(part["text"], to: Self.channel(of: part)) }
    } else if isKnown, artifact["parts"][0]["data"].exists {
      events.withdrawText()
    } else {
      setText(of: artifact, in: &events)
    }
    readOtherParts(of: artifact, into: &events)
    if update["lastChunk"].bool == true { events.endMessage() }
  }

  private func readStatus(_ status: JSON, isFinal: Bool, into events: inout EventList) {
    let prefix = "TASK_STATE_"
    let state = status["state"].string.map { $0.hasPrefix(prefix) ? String($0.dropFirst(prefix.count)) : $0 }
    let message = status["message"]
    let ending = Ending(word: state)
    let isUnknown = ending == nil || ending == .finished(.other(state ?? ""))
    if !isFinal, isUnknown || ending == .unfinished { return events.turn.reopen() }
    let isAnswer = ending == .finished(.complete) && !events.turn.hasText
    if isAnswer || ending == .finished(.waiting) { readMessage(message, into: &events) }
    let reason = message["parts"].elements.compactMap { $0["text"].string }.joined()
    events.endTurn(state, detail: reason.isEmpty ? "the task is \(state ?? "")" : reason)
  }

  private func readMessage(_ message: JSON, into events: inout EventList) {
    guard message["role"].string?.folded.hasSuffix("user") == false else { return }
    let id = message["messageId"].string
    let isKnown = id.map(events.knows(message:)) == true
    events.endAllMessages()
    events.address(id)
    setText(of: message, in: &events)
    if !isKnown { readOtherParts(of: message, into: &events) }
    events.endMessage()
  }

  private static func channel(of part: JSON) -> Channel {
    part["metadata"]["adk_thought"].bool == true ? .reasoning : .text
  }

  private func setText(of holder: JSON, in events: inout EventList) {
    for channel in [Channel.reasoning, .text] {
      events.set(holder["parts"].elements.filter { Self.channel(of: $0) == channel }.map { $0["text"] }, in: channel)
    }
  }

  private func readOtherParts(of holder: JSON, into events: inout EventList) {
    for part in holder["parts"].elements {
      switch part["metadata"]["adk_type"].string {
      case "function_call": ADK.read(call: part["data"], into: &events)
      case "function_response": ADK.read(response: part["data"], into: &events)
      default: if part["data"].exists { events.add(.jsonAnswer(part["data"].source)) }
      }
      let file = part["file"].or(part)
      events.addAttachment(
        address: file["uri"].or(file["url"]), data: file["bytes"].or(file["raw"]),
        mediaType: file["mimeType"].or(file["mediaType"]).string, name: file["name"].or(file["filename"]))
    }
  }
}
