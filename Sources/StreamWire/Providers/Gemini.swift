import MDJSON

/// Gemini's `generateContent` and `streamGenerateContent`. Older models say `STOP` on every chunk, so only the end of
/// the input ends the answer.
struct Gemini: Provider {
  static let name = "gemini"

  let mayGoOnAfterFinish = true
  /// The call whose arguments come in pieces.
  private var partial: (id: String, arguments: PartialArguments)?
  /// Another id after a finish reason starts another response.
  private var responseID: String?
  private var callCount = 0
  private var hasCalledFunction = false
  private var lastCall: String { "call-\(callCount)" }

  static func recognises(_ event: JSON) -> Bool {
    event["candidates"].isArray || event["promptFeedback"].isObject || hasOnlyCounts(event)
  }

  static func recognisesBody(_ body: JSON) -> Bool {
    let candidate = body["candidates"][0]
    return candidate["content"].isObject || candidate["finishReason"].isString || body["promptFeedback"].isObject
      || hasOnlyCounts(body)
  }

  private static func hasOnlyCounts(_ event: JSON) -> Bool {
    event["usageMetadata"].isObject && !event["content"].exists
  }

  static func readFile(in part: JSON, into events: inout EventList) {
    let file = part["inlineData"].or(part["fileData"])
    guard part["thought"].bool != true else { return }
    events.addAttachment(
      address: file["fileUri"], data: file["data"], mediaType: file["mimeType"].string, name: file["displayName"])
  }

  static func recognisesElement(_ element: JSON) -> Bool { recognisesBody(element) }

  /// - Parameter count: The calls so far, by which the code is tied to its result.
  static func readCode(in part: JSON, count: inout Int, into events: inout EventList) {
    if part["executableCode"].exists {
      count += 1
      events.addToolCall(id: "call-\(count)", name: "code_execution", arguments: part["executableCode"])
    }
    let result = part["codeExecutionResult"]
    guard result.exists else { return }
    let isError = result["outcome"].string != "OUTCOME_OK"
    events.add(.toolResult(id: "call-\(count)", output: result["output"].text ?? "", isError: isError))
  }

  mutating func read(_ event: JSON, named name: String?, into events: inout EventList) -> Verdict {
    guard Self.recognises(event) else { return .unknown }
    if let id = event["responseId"].string, id != responseID {
      if events.turn.isConcluded { events.beginTurn() }
      responseID = id
    }
    let candidate = events.pick(from: event["candidates"])
    if let candidate {
      for part in candidate["content"]["parts"].elements { readPart(part, into: &events) }
      readSources(of: candidate, into: &events)
    }
    let usage = event["usageMetadata"]
    events.addUsage(
      input: usage["promptTokenCount"], usage["toolUsePromptTokenCount"], output: usage["candidatesTokenCount"],
      usage["thoughtsTokenCount"])
    if let candidate {
      events.addFinish(
        candidate["finishReason"].string, awaitsTools: hasCalledFunction, detail: candidate["finishMessage"].string)
    }
    if event["promptFeedback"]["blockReason"].exists { events.add(.finish(.filtered)) }
    return candidate == nil ? .aside : .text
  }

  private mutating func readPart(_ part: JSON, into events: inout EventList) {
    events.add(part["text"], to: part["thought"].bool == true ? .reasoning : .text)
    Self.readFile(in: part, into: &events)
    Self.readCode(in: part, count: &callCount, into: &events)
    if part["functionCall"].exists { readCall(part["functionCall"], into: &events) }
  }

  private mutating func readCall(_ call: JSON, into events: inout EventList) {
    if let name = call["name"].string {
      callCount += 1
      hasCalledFunction = true
      let id = call["id"].string ?? lastCall
      events.add(.toolCall(id: id, name: name))
      partial = (id, PartialArguments())
    }
    for piece in call["partialArgs"].elements { partial?.arguments.add(piece) }
    guard call["willContinue"].bool != true, let (id, arguments) = partial.take() else { return }
    events.add(.toolArgumentsEnd(id: id, json: call["args"].text ?? arguments.json))
  }

  private func readSources(of candidate: JSON, into events: inout EventList) {
    let grounding = candidate["groundingMetadata"]
    let grounds = grounding["groundingChunks"].elements.map { $0["web"].or($0["retrievedContext"]).or($0["maps"]) }
    for source in grounds { events.addSource(address: source["uri"], title: source["title"]) }
    for support in grounding["groundingSupports"].elements {
      let range = Range(from: support["segment"]["startIndex"], to: support["segment"]["endIndex"])
      for index in support["groundingChunkIndices"].elements.compactMap({ $0.int })
      where grounds.indices.contains(index) {
        events.addSource(address: grounds[index]["uri"], title: grounds[index]["title"], citedAt: range)
      }
    }
    let citations = candidate["citationMetadata"]
    for source in citations["citationSources"].or(citations["citations"]).elements {
      let range = Range(from: source["startIndex"], to: source["endIndex"])
      events.addSource(address: source["uri"], title: source["title"], citedAt: range)
    }
  }
}
