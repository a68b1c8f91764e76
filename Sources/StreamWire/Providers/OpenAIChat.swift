import MDJSON

/// OpenAI Chat Completions, legacy Completions, and the many servers that copy them.
struct OpenAIChat: Provider {
  static let name = "openai-chat"

  private var calls = IndexedCalls()
  private var hasRefused = false
  /// Perplexity repeats its sources on every chunk.
  private var sourceCount = 0
  /// Another id after a finish reason starts another response.
  private var finishedResponse: String?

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
      if let finishedResponse, event["id"].string != finishedResponse, choice["delta"]["role"].exists {
        endTurn(in: &events)
      }
      let delta = choice["delta"]
      // Perplexity repeats the text so far in `message`, beside the delta. Its whole body has an empty delta.
      let isWhole = choice["message"].exists && !events.turn.hasContent && delta["content"].range.isEmpty
      readMessage(isWhole ? choice["message"] : delta.or(choice["message"]), into: &events)
      if !delta.exists { events.add(choice["text"], to: .text) }
    }
    readSources(event, into: &events)
    let usage = event["usage"].exists ? event["usage"] : event["x_groq"]["usage"]
    if usage.exists { events.addUsage(input: usage["prompt_tokens"], output: usage["completion_tokens"]) }
    if choices.isArray, event["error"].exists { events.addError(ErrorBody(event).message) }
    if let message = event["x_groq"]["error"].string { events.addError(message) }
    guard let choice else { return choices.isArray ? .aside : .unknown }
    readFinish(choice, of: event, into: &events)
    let repeatsText = choice["message"].exists && choice["delta"]["content"].isString
    return repeatsText ? .other : .text
  }

  private mutating func endTurn(in events: inout EventList) {
    events.endTurn()
    self = OpenAIChat()
  }

  private mutating func readMessage(_ message: JSON, into events: inout EventList) {
    let reasoning = message["reasoning_content"]
    events.add(reasoning.exists ? reasoning : message["reasoning"], to: .reasoning)
    let content = message["content"]
    events.add(content, to: .text)
    events.add(message["audio"]["transcript"], to: .text)
    // Mistral's form.
    for part in content.elements {
      for thought in part["thinking"].elements { events.add(thought["text"], to: .reasoning) }
      events.add(part["text"], to: .text)
    }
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

  private mutating func readFinish(_ choice: JSON, of event: JSON, into events: inout EventList) {
    guard let reason = choice["finish_reason"].or(choice["stop_reason"]).string, !reason.isEmpty else { return }
    if choice["error"].exists { events.addError(ErrorBody(choice).message) }
    // A refusal finishes with `stop`.
    events.addFinish(hasRefused ? "refusal" : reason)
    finishedResponse = event["id"].string
    if choice["message"].exists, !choice["delta"].exists { endTurn(in: &events) }
  }
}
