import MDJSON

/// OpenAI Chat Completions, legacy Completions, and the many servers that copy them.
struct OpenAIChat: Provider {
  static let name = "openai-chat"

  private var calls = IndexedCalls()
  private var hasRefused = false
  /// Perplexity repeats its sources on every chunk.
  private var sourceCount = 0
  /// That of the response, and whether it has stood on more than one chunk. Some servers give each chunk its own.
  private var id: (text: String?, isSteady: Bool) = (nil, false)
  private var hasDeltas = false
  private var hasReasoningField = false

  static func recognises(_ event: JSON) -> Bool { event["choices"].isArray }

  static func recognisesBody(_ body: JSON) -> Bool {
    let choice = body["choices"][0]
    if choice["message"].isObject || choice["delta"].isObject { return true }
    let hasEnvelope = body["object"].isString || body["usage"].isObject || choice["finish_reason"].isString
    return hasEnvelope && recognises(body)
  }

  static func recognisesElement(_ element: JSON) -> Bool { element["object"].string == "chat.completion.chunk" }

  mutating func read(_ event: JSON, named name: String?, into events: inout EventList) -> Verdict {
    let choices = event["choices"]
    let choice = events.pick(from: choices)
    if let choice {
      noteResponse(of: event, starts: choice["delta"]["role"].exists, in: &events)
      readText(of: choice, into: &events)
    }
    readSources(event, into: &events)
    let usage = event["usage"].exists ? event["usage"] : event["x_groq"]["usage"]
    if usage.exists { events.addUsage(input: usage["prompt_tokens"], output: usage["completion_tokens"]) }
    if choices.isArray, event["error"].exists { events.addError(ErrorBody(event).message) }
    if let message = event["x_groq"]["error"].string { events.addError(message) }
    guard let choice else { return choices.isArray ? .aside : .unknown }
    let endsOnMessage = hasDeltas && !choice["delta"].exists
    readFinish(choice, into: &events)
    let repeatsText = choice["message"].exists && (choice["delta"]["content"].isString || endsOnMessage)
    return repeatsText ? .other : .text
  }

  /// Nothing else marks the start of a later response.
  private mutating func noteResponse(of event: JSON, starts: Bool, in events: inout EventList) {
    let new = event["id"].string
    guard new != id.text else { return id.isSteady = true }
    if starts, id.isSteady || events.turn.isConcluded, new?.isEmpty == false, !events.turn.isResuming {
      events.beginTurn()
      self = OpenAIChat()
    }
    id = (new, false)
  }

  /// Perplexity repeats the text so far in `message`, and its whole body has an empty delta. Others end on a message.
  private mutating func readText(of choice: JSON, into events: inout EventList) {
    let delta = choice["delta"]
    let repeatsDeltas = events.turn.hasContent && (hasDeltas || delta.exists)
    let isWhole = choice["message"].exists && !repeatsDeltas && delta["content"].range.isEmpty
    hasDeltas = hasDeltas || !isWhole
    readMessage(isWhole ? choice["message"] : delta, into: &events)
    if !delta.exists { events.add(choice["text"], to: .text) }
  }

  private mutating func readMessage(_ message: JSON, into events: inout EventList) {
    readReasoning(in: message, into: &events)
    let content = message["content"]
    events.add(content, to: .text)
    events.add(message["audio"]["transcript"], to: .text)
    for part in content.elements { readPart(part, into: &events) }
    if message["refusal"].string?.isEmpty == false {
      events.add(message["refusal"], to: .text)
      hasRefused = true
    }
    calls.read(message["tool_calls"], into: &events)
    if message["function_call"].exists {
      calls.read(function: message["function_call"], id: nil, index: 0, into: &events)
    }
    for image in message["images"].elements {
      events.addAttachment(address: image["image_url"]["url"], mediaType: "image")
    }
    for annotation in message["annotations"].elements {
      let citation = annotation["url_citation"]
      let range = Range(from: citation["start_index"], to: citation["end_index"])
      events.addSource(address: citation["url"], title: citation["title"], citedAt: range, in: .unicodeScalar)
    }
  }

  /// Of the fields for it, servers often fill two with the same words.
  private mutating func readReasoning(in message: JSON, into events: inout EventList) {
    let field = message["reasoning_content"].or(message["reasoning"]).or(message["reasoning_text"]).or(
      message["thinking"])
    let text = field["text"].or(field["content"]).or(field)
    events.add(text, to: .reasoning)
    if text.isString, !text.range.isEmpty { hasReasoningField = true }
    guard !hasReasoningField else { return }
    for detail in message["reasoning_details"].or(message["thinking_blocks"]).elements {
      events.add(detail["text"].or(detail["summary"]).or(detail["thinking"]), to: .reasoning)
    }
  }

  private func readPart(_ part: JSON, into events: inout EventList) {
    guard ["reasoning", "thinking"].contains(part["type"].string) else { return events.add(part["text"], to: .text) }
    let thoughts = part["thinking"].or(part["summary"]).or(part["reasoning"]).or(part["text"])
    events.add(thoughts, to: .reasoning)
    for thought in thoughts.elements { events.add(thought["text"], to: .reasoning) }
  }

  private mutating func readSources(_ event: JSON, into events: inout EventList) {
    let citations = event["citations"]
    let results = event["search_results"]
    guard citations.isArray || results.isArray else { return }
    let addresses = citations.isArray ? Array(citations.elements) : results.elements.map { $0["url"] }
    for address in addresses.dropFirst(sourceCount) {
      let result = results.elements.first { $0["url"].string == address.string }
      events.add(.source(Source(address: address.string, title: result?["title"].string)))
      sourceCount += 1
    }
  }

  private mutating func readFinish(_ choice: JSON, into events: inout EventList) {
    guard let reason = choice["finish_reason"].or(choice["stop_reason"]).string, !reason.isEmpty else { return }
    if choice["error"].exists { events.addError(ErrorBody(choice).message) }
    // A refusal finishes with `stop`.
    events.addFinish(hasRefused ? "refusal" : reason)
    guard choice["message"].exists, !choice["delta"].exists else { return }
    events.endTurn()
    self = OpenAIChat()
  }
}
