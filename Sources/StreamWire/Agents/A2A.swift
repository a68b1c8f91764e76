import MDJSON

/// The Agent2Agent protocol, in versions 0.3 and 1.0. Progress messages and the history are not the answer.
struct A2A: Provider {
  static let name = "a2a"

  private static let kinds = ["task", "message", "status-update", "artifact-update"]

  private var hasArtifact = false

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

  mutating func read(_ event: JSON, named name: String?, into events: inout EventList) -> Verdict {
    guard Self.recognises(event) else { return .unknown }
    let payload = Self.payload(of: event)
    if payload["artifact"].exists { readUpdate(payload, into: &events) }
    for artifact in payload["artifacts"].elements {
      let isKnown = address(artifact, in: &events)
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
  private mutating func address(_ artifact: JSON, in events: inout EventList) -> Bool {
    let id = artifact["artifactId"].string ?? ""
    defer { events.address(id) }
    hasArtifact = true
    return events.knows(message: id)
  }

  private mutating func readUpdate(_ update: JSON, into events: inout EventList) {
    let artifact = update["artifact"]
    let isKnown = address(artifact, in: &events)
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

  private mutating func readStatus(_ status: JSON, isFinal: Bool, into events: inout EventList) {
    let prefix = "TASK_STATE_"
    let state = status["state"].string.map { $0.hasPrefix(prefix) ? String($0.dropFirst(prefix.count)) : $0 }
    let message = status["message"]
    switch Ending(word: state) {
    case .finished(.waiting): readMessage(message, into: &events)
    case .finished(.complete): if !hasArtifact { readMessage(message, into: &events) }
    case .unfinished where !isFinal, .finished where !isFinal, nil: return events.turn.begin()
    default: break
    }
    let reason = message["parts"].elements.compactMap { $0["text"].string }.joined()
    events.endTurn(state, detail: reason.isEmpty ? "the task is \(state ?? "")" : reason)
    hasArtifact = false
  }

  private func readMessage(_ message: JSON, into events: inout EventList) {
    guard message["role"].string?.folded.hasSuffix("user") == false else { return }
    events.address(nil)
    events.endAllMessages()
    events.add(.partEnd)
    setText(of: message, in: &events)
    readOtherParts(of: message, into: &events)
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
