import MDJSON

/// OpenAI Responses. Its `.done` events and its last one repeat the text, so only deltas are read from a stream.
struct OpenAIResponses: Provider {
  static let name = "openai-responses"

  /// Each item's id names its call in deltas; the host needs the `call_id`.
  private var calls: [String: String] = [:]
  private var hasRefused = false
  /// The calls that the host has to answer.
  private var unanswered: Set<String> = []

  static func recognises(_ event: JSON) -> Bool {
    event["type"].string?.hasPrefix("response.") == true || event["object"].string == "response"
  }

  func sequenceNumber(of event: JSON) -> Int? { event["sequence_number"].int }

  mutating func read(_ event: JSON, named name: String?, into events: inout EventList) -> Bool {
    switch event["type"].string {
    case "response.output_text.delta": events.add(event["delta"], to: .text)
    case "response.refusal.delta":
      events.add(event["delta"], to: .text)
      hasRefused = true
    case "response.reasoning_summary_text.delta", "response.reasoning_text.delta":
      events.add(event["delta"], to: .reasoning)
    case "response.reasoning_summary_part.added":
      if event["summary_index"].int ?? 0 > 0 { events.add(bytes: "\n\n".utf8, to: .reasoning) }
    case "response.output_item.added": open(event["item"], into: &events)
    case "response.output_item.done": close(event["item"], into: &events)
    case "response.function_call_arguments.delta", "response.mcp_call_arguments.delta",
      "response.custom_tool_call_input.delta":
      events.addToolArguments(id: calls[event["item_id"].string ?? ""], fragment: event["delta"])
    case "response.output_text.annotation.added": readAnnotation(event["annotation"], into: &events)
    case "response.completed", "response.incomplete", "response.failed": readEnd(event["response"], into: &events)
    case nil where event["object"].string == "response": readBody(event, into: &events)
    default: return Self.recognises(event)
    }
    return true
  }

  private mutating func readBody(_ body: JSON, into events: inout EventList) {
    for item in body["output"].elements {
      open(item, into: &events)
      let channel: EventList.Channel = item["type"].string == "reasoning" ? .reasoning : .text
      for (index, part) in item["summary"].elements.enumerated() {
        if index > 0 { events.add(bytes: "\n\n".utf8, to: channel) }
        events.add(part["text"], to: channel)
      }
      for part in item["content"].elements {
        hasRefused = hasRefused || part["refusal"].exists
        events.add(part["refusal"].exists ? part["refusal"] : part["text"], to: channel)
        for annotation in part["annotations"].elements { readAnnotation(annotation, into: &events) }
      }
      close(item, into: &events)
    }
    readEnd(body, into: &events)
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

  private func readEnd(_ response: JSON, into events: inout EventList) {
    events.addUsage(input: response["usage"]["input_tokens"], output: response["usage"]["output_tokens"])
    if response["error"].exists || response["status"].string == "failed" {
      events.addError(ErrorBody.message(in: response))
    } else if let status = response["status"].string, ["cancelled", "queued", "in_progress"].contains(status) {
      events.addCutOff("the response is \(status)")
    } else {
      let proper: FinishReason = hasRefused ? .filtered : unanswered.isEmpty ? .complete : .toolCalls
      events.add(.finish(FinishReason(response["incomplete_details"]["reason"]) ?? proper))
    }
    events.add(.end)
  }
}
