import MDJSON

/// The events of Google's Agent Development Kit. An agent's partial events are followed by one that repeats them all.
struct ADK: Provider {
  static let name = "adk"

  /// The message that each agent is streaming.
  private var open: [String: String] = [:]
  private var messageCount = 0
  private var codeCount = 0

  var needsEndMarker: Bool { !open.isEmpty }

  static func recognises(_ event: JSON) -> Bool {
    event["author"].isString && event["invocationId"].or(event["invocation_id"]).isString
  }

  static func recognisesElement(_ element: JSON) -> Bool { recognises(element) }

  static func read(call: JSON, into events: inout EventList) {
    guard let id = call["id"].or(call["name"]).string else { return }
    events.addStep(id: id, name: call["name"].string, arguments: call["args"].text)
  }

  static func read(response: JSON, into events: inout EventList) {
    let output = response["response"]
    events.addToolResult(id: response["id"].or(response["name"]), output: output, isError: output["error"].exists)
  }

  mutating func read(_ event: JSON, named name: String?, into events: inout EventList) -> Verdict {
    guard Self.recognises(event), let agent = event["author"].string else { return .unknown }
    guard agent != "user" else { return .other }
    let parts = Array(event["content"]["parts"].elements)
    if open[agent] == nil {
      messageCount += 1
      open[agent] = String(messageCount)
    }
    events.address(open[agent])
    if event["partial"].bool == true {
      for part in parts { events.add(part["text"], to: Self.channel(of: part)) }
      return .text
    }
    // An event that only changes the state may come between two deltas.
    if !parts.isEmpty { readWhole(parts, into: &events) }
    if !parts.isEmpty || !events.isMessageOpen { open[agent] = nil }
    readEnd(event, into: &events)
    return event["content"].exists ? .text : .aside
  }

  private static func channel(of part: JSON) -> Channel { part["thought"].bool == true ? .reasoning : .text }

  private mutating func readWhole(_ parts: [JSON], into events: inout EventList) {
    for channel in [Channel.reasoning, .text] {
      events.set(parts.filter { Self.channel(of: $0) == channel }.map { $0["text"] }, in: channel)
    }
    for part in parts {
      Self.read(call: part["functionCall"].or(part["function_call"]), into: &events)
      Self.read(response: part["functionResponse"].or(part["function_response"]), into: &events)
      Gemini.readFile(in: part, into: &events)
      Gemini.readCode(in: part, count: &codeCount, into: &events)
    }
    events.endMessage()
  }

  private func readEnd(_ event: JSON, into events: inout EventList) {
    let usage = event["usageMetadata"]
    events.addUsage(
      input: usage["promptTokenCount"], output: usage["candidatesTokenCount"], usage["thoughtsTokenCount"], isStep: true
    )
    // The code is a finish reason, unless the request itself has failed.
    let code = event["errorCode"].or(event["error_code"]).text
    let detail = event["errorMessage"].or(event["error_message"]).string
    if case .finished(.other) = Ending(word: code) { return events.addError(detail ?? code) }
    events.addFinish(code ?? event["finishReason"].or(event["finish_reason"]).string, detail: detail)
  }
}
