import MDJSON

/// The Agent2Agent protocol, in versions 0.3 and 1.0. Progress messages and the history are not the answer.
struct A2A: Provider {
  static let name = "a2a"

  private static let kinds = ["task", "message", "status-update", "artifact-update"]

  private var artifacts: Set<String> = []
  private var current: String?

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

  mutating func read(_ event: JSON, named name: String?, into events: inout EventList) -> Bool {
    guard Self.recognises(event) else { return false }
    let payload = Self.payload(of: event)
    if payload["artifact"].exists {
      readUpdate(payload["artifact"], appends: payload["append"].bool == true, into: &events)
    }
    for artifact in payload["artifacts"].elements where !artifacts.contains(artifact["artifactId"].string ?? "") {
      readUpdate(artifact, appends: false, into: &events)
    }
    if payload["parts"].isArray {
      readMessage(payload, into: &events)
      events.add(.finish(.complete))
    }
    readStatus(payload["status"], isFinal: payload["final"].bool == true, into: &events)
    return true
  }

  private mutating func readUpdate(_ artifact: JSON, appends: Bool, into events: inout EventList) {
    let id = artifact["artifactId"].string ?? ""
    let isNew = artifacts.insert(id).inserted
    if !isNew, !appends, id == current {
      events.add(.stepReset)
    } else if id != current {
      events.add(.partEnd)
      events.add(.stepStart)
    }
    current = id
    readParts(of: artifact, into: &events)
  }

  private func readStatus(_ status: JSON, isFinal: Bool, into events: inout EventList) {
    let state = status["state"].string?.lowercased() ?? ""
    if state.hasSuffix("failed") || state.hasSuffix("rejected") {
      let reason = status["message"]["parts"].elements.compactMap { $0["text"].string }.joined()
      events.addError(reason.isEmpty ? "the task is \(state)" : reason)
    } else if state.hasSuffix("canceled") || state.hasSuffix("cancelled") {
      events.addCutOff("the task was cancelled")
    } else if state.hasSuffix("required") || state.hasSuffix("completed") || isFinal {
      if artifacts.isEmpty || state.hasSuffix("required") { readMessage(status["message"], into: &events) }
      events.addEnd()
    }
  }

  private func readMessage(_ message: JSON, into events: inout EventList) {
    guard message["role"].string?.lowercased().hasSuffix("user") == false else { return }
    events.add(.partEnd)
    readParts(of: message, into: &events)
  }

  private func readParts(of holder: JSON, into events: inout EventList) {
    for part in holder["parts"].elements {
      events.add(part["text"], to: .text)
      if part["data"].exists { events.add(.jsonAnswer(part["data"].source)) }
      let file = part["file"].or(part)
      events.addAttachment(
        address: file["uri"].or(file["url"]), data: file["bytes"].or(file["raw"]),
        mediaType: file["mimeType"].or(file["mediaType"]).string, name: file["name"].or(file["filename"]))
    }
  }
}
