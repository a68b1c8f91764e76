import MDJSON

/// Anthropic Messages.
struct Anthropic: Provider {
  static let name = "anthropic"

  private struct OpenCall {
    let id: String
    /// The arguments that its start held, until a fragment comes.
    var input: String?
  }

  /// Whether an agent runs the calls.
  private var runsCalls = false
  /// Whether its blocks may have come in deltas already.
  private var readsCopies = false
  /// By the index of their content block.
  private var calls: [Int: OpenCall] = [:]
  /// Where the open text block starts in its part, and what it cites.
  private var textStart = 0
  private var citations: [JSON] = []

  init() {}

  init(runsCalls: Bool, readsCopies: Bool = false) {
    self.readsCopies = readsCopies
    self.runsCalls = runsCalls
  }

  static func recognises(_ event: JSON) -> Bool {
    switch event["type"].string {
    case "message_start", "message_delta", "message_stop", "content_block_start", "content_block_delta": true
    case "message": event["content"].isArray
    default: false
    }
  }

  static func recognisesElement(_ element: JSON) -> Bool { element["type"].string == "message_start" }

  mutating func read(_ event: JSON, named name: String?, into events: inout EventList) -> Verdict {
    let index = event["index"].int ?? 0
    switch event["type"].string {
    case "content_block_delta": readDelta(event["delta"], at: index, into: &events)
    case "content_block_start": open(event["content_block"], at: index, into: &events)
    case "content_block_stop": close(at: index, into: &events)
    case "message_start":
      events.beginTurn()
      readMessage(event["message"], into: &events)
    case "message_delta":
      Self.readUsage(event["usage"], into: &events)
      events.addFinish(event["delta"]["stop_reason"].string)
      return .other
    case "message_stop": events.endTurn()
    case "message":
      readMessage(event, into: &events)
      events.endTurn()
    case "ping": return .other
    default: return .unknown
    }
    return .text
  }

  mutating func read(wholeBlock block: JSON, into events: inout EventList) {
    open(block, at: -1, into: &events)
    close(at: -1, into: &events)
  }

  /// Cached input is input, as other providers count it.
  static func readUsage(_ usage: JSON, into events: inout EventList) {
    events.addUsage(
      input: usage["input_tokens"], usage["cache_creation_input_tokens"], usage["cache_read_input_tokens"],
      output: usage["output_tokens"])
  }

  private mutating func readMessage(_ message: JSON, into events: inout EventList) {
    for block in message["content"].elements { read(wholeBlock: block, into: &events) }
    Self.readUsage(message["usage"], into: &events)
    events.addFinish(message["stop_reason"].string)
  }

  /// Adjacent text blocks join: citations split sentences.
  private mutating func open(_ block: JSON, at index: Int, into events: inout EventList) {
    let type = block["type"].string ?? ""
    if type == "text" {
      textStart = events.textOffset
      add(block["text"], to: .text, in: &events)
      for citation in block["citations"].elements { note(citation, into: &events) }
    } else if type == "thinking" {
      if !readsCopies { events.add(.partEnd) }
      add(block["thinking"], to: .reasoning, in: &events)
    } else if type.hasSuffix("tool_use"), let id = block["id"].string {
      events.add(.toolCall(id: id, name: block["name"].string ?? type))
      if runsCalls { events.add(.toolRunning(id: id)) }
      let isEmptyStart = index >= 0 && block["input"].members.isEmpty
      calls[index] = OpenCall(id: id, input: isEmptyStart ? nil : block["input"].text)
    } else if type.hasSuffix("tool_result"), let id = block["tool_use_id"].string {
      let isError = block["is_error"].bool ?? block["content"]["error_code"].exists
      events.add(.toolResult(id: id, output: block["content"].text ?? "", isError: isError))
      for file in block["content"]["content"].elements { events.addAttachment(mediaType: nil, name: file["file_id"]) }
    }
  }

  private func add(_ text: JSON, to channel: Channel, in events: inout EventList) {
    if readsCopies { events.addCopy(text, to: channel) } else { events.add(text, to: channel) }
  }

  private mutating func close(at index: Int, into events: inout EventList) {
    if let call = calls.removeValue(forKey: index) { events.add(.toolArgumentsEnd(id: call.id, json: call.input)) }
    let range = min(textStart, events.textOffset)..<events.textOffset
    for citation in citations { Self.read(citation: citation, at: range, into: &events) }
    citations = []
  }

  private mutating func readDelta(_ delta: JSON, at index: Int, into events: inout EventList) {
    switch delta["type"].string {
    case "text_delta": events.add(delta["text"], to: .text)
    case "thinking_delta": events.add(delta["thinking"], to: .reasoning)
    case "input_json_delta":
      if !delta["partial_json"].range.isEmpty { calls[index]?.input = nil }
      events.addToolArguments(id: calls[index]?.id, fragment: delta["partial_json"])
    case "citations_delta": note(delta["citation"], into: &events)
    default: break
    }
  }

  /// The source is known at once, and the stretch only at the end of the block.
  private mutating func note(_ citation: JSON, into events: inout EventList) {
    citations.append(citation)
    Self.read(citation: citation, at: nil, into: &events)
  }

  private static func read(citation: JSON, at range: Range<Int>?, into events: inout EventList) {
    events.addSource(
      address: citation["url"].or(citation["source"]), title: citation["title"].or(citation["document_title"]),
      citedAt: range)
  }
}
