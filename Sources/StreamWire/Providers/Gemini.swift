import MDJSON

/// Gemini's `generateContent` and `streamGenerateContent`. Older models say `STOP` on every chunk, so only the end of
/// the input ends the answer.
struct Gemini: Provider {
  static let name = "gemini"

  private var callCount = 0
  private var hasCalledFunction = false
  private var lastCall: String { "call-\(callCount)" }

  static func recognises(_ event: JSON) -> Bool {
    event["candidates"].isArray || event["promptFeedback"].isObject || event["usageMetadata"].isObject
  }

  static func recognisesBody(_ body: JSON) -> Bool {
    let candidate = body["candidates"][0]
    return candidate["content"].isObject || candidate["finishReason"].isString || body["promptFeedback"].isObject
      || body["usageMetadata"].isObject
  }

  mutating func read(_ event: JSON, named name: String?, into events: inout EventList) -> Bool {
    let candidate = event["candidates"].elements.first { $0["index"].int ?? 0 == 0 }
    if let candidate {
      for part in candidate["content"]["parts"].elements { readPart(part, into: &events) }
      readSources(of: candidate, into: &events)
    }
    let usage = event["usageMetadata"]
    events.addUsage(input: usage["promptTokenCount"], output: usage["candidatesTokenCount"])
    if let candidate {
      events.addFinish(
        candidate["finishReason"], awaitsTools: hasCalledFunction, detail: candidate["finishMessage"].string)
    }
    if event["promptFeedback"]["blockReason"].exists { events.add(.finish(.filtered)) }
    return Self.recognises(event)
  }

  private mutating func readPart(_ part: JSON, into events: inout EventList) {
    events.add(part["text"], to: part["thought"].bool == true ? .reasoning : .text)
    let call = part["functionCall"]
    let code = part["executableCode"]
    let result = part["codeExecutionResult"]
    if call["name"].exists {
      callCount += 1
      hasCalledFunction = true
      events.addToolCall(id: call["id"].string ?? lastCall, name: call["name"].string, arguments: call["args"])
    } else if code.exists {
      callCount += 1
      events.addToolCall(id: lastCall, name: "code_execution", arguments: code)
    } else if result.exists {
      let isError = result["outcome"].string != "OUTCOME_OK"
      events.add(.toolResult(id: lastCall, output: result["output"].text ?? "", isError: isError))
    }
  }

  private func readSources(of candidate: JSON, into events: inout EventList) {
    let citations = candidate["citationMetadata"]
    let grounds = candidate["groundingMetadata"]["groundingChunks"].elements.map { $0["web"] }
    for source in grounds + citations["citationSources"].elements + citations["citations"].elements {
      events.addSource(address: source["uri"], title: source["title"])
    }
  }
}
