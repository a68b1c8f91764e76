import MDJSON

/// OpenAI Responses. Its `.done` events and its last one repeat the text, and are read only if no delta has brought it.
struct OpenAIResponses: Provider {
  static let name = "openai-responses"

  private static let otherPrefixes = [
    "response.in_progress", "response.queued", "response.content_part.", "response.reasoning_", "response.audio.",
    "response.output_text.done", "response.refusal.done",
  ]

  /// Whether the open item has had its text.
  private var hasDeltas = false
  /// Each item's id names its call in deltas; the host needs the `call_id`.
  private var calls: [String: String] = [:]
  private var hasRefused = false
  /// The calls that the host has to answer.
  private var unanswered: Set<String> = []

  static func recognises(_ event: JSON) -> Bool {
    event["type"].string?.hasPrefix("response.") == true || event["object"].string == "response"
  }

  func sequenceNumber(of event: JSON) -> Int? { event["sequence_number"].int }

  mutating func read(_ event: JSON, named name: String?, into events: inout EventList) -> Verdict {
    let type = event["type"].string
    switch type {
    case "response.output_text.delta", "response.refusal.delta":
      events.add(event["delta"], to: .text)
      hasDeltas = hasDeltas || events.additions.hasText
      hasRefused = hasRefused || type == "response.refusal.delta"
      return .text
    case "response.reasoning_summary_text.delta", "response.reasoning_text.delta":
      events.add(event["delta"], to: .reasoning)
    case "response.reasoning_summary_part.added":
      if event["summary_index"].int ?? 0 > 0 { events.add(bytes: "\n\n".utf8, to: .reasoning) }
    case "response.created": events.beginTurn()
    case "response.output_item.added": open(event["item"], into: &events)
    case "response.output_item.done":
      let item = event["item"]
      let isUnread = item["type"].string == "message" && !exchange(&hasDeltas, with: false)
      if isUnread { readContent(of: item, into: &events) }
      close(item, into: &events)
      return isUnread ? .text : .other
    case "response.function_call_arguments.delta", "response.mcp_call_arguments.delta",
      "response.custom_tool_call_input.delta":
      events.addToolArguments(id: calls[event["item_id"].string ?? ""], fragment: event["delta"])
    case "response.output_text.annotation.added": readAnnotation(event["annotation"], into: &events)
    case "response.completed", "response.incomplete", "response.failed":
      readRest(of: event["response"], into: &events)
      readEnd(event["response"], into: &events)
      return .aside
    case nil where event["object"].string == "response":
      readOutput(of: event, into: &events)
      readEnd(event, into: &events)
      return .text
    default: return Self.otherPrefixes.contains { type?.hasPrefix($0) == true } ? .other : .unknown
    }
    return .other
  }

  /// Reads what no event has brought.
  private mutating func readRest(of response: JSON, into events: inout EventList) {
    guard events.turn.hasContent else { return readOutput(of: response, into: &events) }
    guard !events.turn.hasText else { return }
    for item in response["output"].elements where item["type"].string == "message" {
      events.add(.partEnd)
      readContent(of: item, into: &events)
    }
  }

  private mutating func readOutput(of response: JSON, into events: inout EventList) {
    for item in response["output"].elements {
      open(item, into: &events)
      readContent(of: item, into: &events)
      close(item, into: &events)
    }
  }

  private mutating func readContent(of item: JSON, into events: inout EventList) {
    let channel: Channel = item["type"].string == "reasoning" ? .reasoning : .text
    for (index, part) in item["summary"].elements.enumerated() {
      if index > 0 { events.add(bytes: "\n\n".utf8, to: channel) }
      events.add(part["text"], to: channel)
    }
    for part in item["content"].elements {
      hasRefused = hasRefused || part["refusal"].exists
      events.add(part["refusal"].or(part["text"]), to: channel)
      for annotation in part["annotations"].elements { readAnnotation(annotation, into: &events) }
    }
  }

  private mutating func open(_ item: JSON, into events: inout EventList) {
    events.add(.partEnd)
    guard let type = item["type"].string, let id = item["id"].string else { return }
    let asksApproval = type == "mcp_approval_request"
    guard type.hasSuffix("_call") || asksApproval else { return }
    let call = item["call_id"].string ?? id
    calls[id] = call
    if type == "function_call" || asksApproval || item["call_id"].exists { unanswered.insert(call) }
    events.add(.toolCall(id: call, name: item["name"].string ?? String(type.dropLast("_call".count))))
  }

  private mutating func close(_ item: JSON, into events: inout EventList) {
    let type = item["type"].string ?? ""
    if type.hasSuffix("_output"), let call = item["call_id"].string {
      unanswered.remove(call)
      events.addToolResult(id: item["call_id"], output: item["output"], isError: item["status"].string == "failed")
    }
    guard let id = calls.removeValue(forKey: item["id"].string ?? "") else { return }
    let arguments = item["arguments"].or(item["input"]).or(item["action"]).or(item["operation"]).or(item["code"])
    events.add(.toolArgumentsEnd(id: id, json: arguments.or(item["queries"]).or(item["revised_prompt"]).text))
    if let output = item["error"].or(item["output"]).or(item["outputs"]).or(item["results"]).text {
      events.add(.toolResult(id: id, output: output, isError: item["error"].exists))
    }
    if type == "image_generation_call" {
      events.addAttachment(data: item["result"], mediaType: "image/" + (item["output_format"].string ?? "png"))
    }
    for output in item["outputs"].elements { events.addAttachment(address: output["url"], mediaType: "image") }
  }

  private func readAnnotation(_ annotation: JSON, into events: inout EventList) {
    let place = annotation["index"]
    let range = Range(from: annotation["start_index"].or(place), to: annotation["end_index"].or(place))
    events.addSource(
      address: annotation["url"], title: annotation["title"].or(annotation["filename"]), citedAt: range,
      in: .unicodeScalar)
  }

  private mutating func readEnd(_ response: JSON, into events: inout EventList) {
    events.addUsage(input: response["usage"]["input_tokens"], output: response["usage"]["output_tokens"])
    let status =
      response["error"].exists ? "error" : response["incomplete_details"]["reason"].or(response["status"]).string
    let isRefusal = hasRefused && Ending(word: status ?? "completed") == .finished(.complete)
    events.endTurn(
      isRefusal ? "refusal" : status, awaitsTools: !unanswered.isEmpty, detail: ErrorBody(response).message)
    self = OpenAIResponses()
  }
}
