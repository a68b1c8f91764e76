import MDJSON

/// Gemini's Interactions API.
struct GeminiInteractions: Provider {
  static let name = "gemini-interactions"

  /// The tool call that the open step holds.
  private var call: String?

  static func recognises(_ event: JSON) -> Bool {
    guard let type = event["event_type"].string else { return event["object"].string == "interaction" }
    return ["interaction.", "step.", "content."].contains { type.hasPrefix($0) }
  }

  mutating func read(_ event: JSON, named name: String?, into events: inout EventList) -> Verdict {
    switch event["event_type"].string {
    case "interaction.created", "interaction.start": events.beginTurn()
    case "step.start": open(event["step"], into: &events)
    case "step.delta", "content.delta": readContent(event["delta"], into: &events)
    case "step.stop": closeCall(into: &events)
    case "interaction.completed", "interaction.complete":
      readEnd(event["interaction"], into: &events)
      return .aside
    case nil where Self.recognises(event):
      for step in event["steps"].elements {
        open(step, into: &events)
        closeCall(into: &events)
      }
      readEnd(event, into: &events)
    default: return .unknown
    }
    return .text
  }

  private mutating func open(_ step: JSON, into events: inout EventList) {
    guard let type = step["type"].string, !type.hasSuffix("_input") else { return }
    if type.hasSuffix("_call"), let id = step["id"].string {
      call = id
      events.add(.toolCall(id: id, name: step["name"].string ?? String(type.dropLast("_call".count))))
    }
    readContent(step, into: &events)
    for thought in step["summary"].elements { events.add(thought["text"], to: .reasoning) }
    for content in step["content"].elements { readContent(content, into: &events) }
  }

  private func readContent(_ content: JSON, into events: inout EventList) {
    switch content["type"].string {
    case "text": events.add(content["text"], to: .text)
    case "thought_summary": events.add(content["content"]["text"], to: .reasoning)
    case "image", "audio", "video", "document":
      events.addAttachment(
        address: content["uri"], data: content["data"], mediaType: content["mime_type"].or(content["type"]).string)
    default: break
    }
    let arguments = content["arguments"]
    if arguments.isString || !arguments.members.isEmpty { events.addToolArguments(id: call, fragment: arguments) }
    if let id = content["call_id"].string, let output = content["result"].text {
      events.add(.toolResult(id: id, output: output, isError: content["is_error"].bool == true))
    }
    for source in content["annotations"].elements {
      events.addSource(
        address: source["url"].or(source["document_uri"]),
        title: source["title"].or(source["file_name"]).or(source["name"]),
        citedAt: Range(from: source["start_index"], to: source["end_index"]))
    }
  }

  private mutating func closeCall(into events: inout EventList) {
    if let id = call.take() { events.add(.toolArgumentsEnd(id: id, json: nil)) }
  }

  private func readEnd(_ interaction: JSON, into events: inout EventList) {
    let usage = interaction["usage"]
    events.addUsage(
      input: usage["total_input_tokens"], output: usage["total_output_tokens"], usage["total_thought_tokens"])
    events.endTurn(interaction["status"].string, detail: ErrorBody(interaction).message)
  }
}
