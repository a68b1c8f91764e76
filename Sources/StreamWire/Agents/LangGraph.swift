import MDBytes
import MDJSON

/// A LangGraph run, in any mix of its stream modes. A message may come in several, so each is known by its id.
struct LangGraph: Provider {
  static let name = "langgraph"

  let needsEndMarker = false
  /// The messages that need no showing when they come whole.
  private var shown: Set<String> = []
  private var answeredCalls: Set<String> = []
  private var current: String?
  /// In the mode that repeats all of the current message, how much of it has been shown.
  private var shownCount = 0
  private var hasChunks = false
  private var hasState = false
  private var calls: [Int: String] = [:]
  private var counted: Set<String> = []
  private var usage = Usage()

  static func recognises(_ event: JSON) -> Bool {
    (event["run_id"].isString && event["attempt"].exists) || event[1]["langgraph_node"].exists || recognisesBody(event)
  }

  static func recognisesBody(_ body: JSON) -> Bool {
    let first = body["messages"][0]
    return first["lc"].exists || (first["type"].isString && first["additional_kwargs"].exists)
  }

  mutating func read(_ event: JSON, named name: String?, into events: inout EventList) -> Bool {
    // A subgraph's events have its name after a bar.
    switch name?.split(separator: "|").first {
    case "messages": readChunk(Message(event[0]), into: &events)
    case "messages/partial": for json in event.elements { readPartial(Message(json), into: &events) }
    case "messages/complete": readWhole(Array(event.elements), into: &events)
    case "updates":
      for (_, update) in event.members {
        readWhole(update["messages"].isArray ? Array(update["messages"].elements) : [update["messages"]], into: &events)
      }
    case "values" where !hasState:
      // The first state is the input, with any earlier turns.
      hasState = true
      shown.formUnion(event["messages"].elements.map { Message($0).id })
    case "values", nil:
      let messages = Array(event["messages"].elements)
      readWhole(Array(messages.reversed().prefix { Message($0).role != .other }.reversed()), into: &events)
    default: break
    }
    return name != nil || Self.recognises(event)
  }

  private mutating func readChunk(_ message: Message, into events: inout EventList) {
    hasChunks = true
    guard message.isChunk else { return readWhole([message.json], into: &events) }
    readContent(of: message, into: &events)
    for chunk in message.json["tool_call_chunks"].elements {
      let index = chunk["index"].int ?? 0
      if let id = chunk["id"].string, let name = chunk["name"].string {
        calls[index] = id
        events.addStep(id: id, name: name, arguments: nil)
      }
      events.addToolArguments(id: calls[index], fragment: chunk["args"])
    }
    readEnd(of: message, into: &events)
  }

  private mutating func readPartial(_ message: Message, into events: inout EventList) {
    guard !hasChunks, message.role == .model else { return }
    let text = message.pieces.filter { $0.channel == .text }.compactMap { $0.text.string }.joined()
    if !text.isEmpty {
      start(message, into: &events)
      events.add(bytes: text.utf8.dropFirst(shownCount))
      shownCount = max(shownCount, text.utf8.count)
    }
    readCalls(of: message, into: &events)
    readEnd(of: message, into: &events)
  }

  private mutating func readWhole(_ list: [JSON], into events: inout EventList) {
    for message in list.map({ Message($0) }) where message.role != .other {
      if message.role == .tool {
        let call = message.json["tool_call_id"]
        guard answeredCalls.insert(call.string ?? "").inserted else { continue }
        events.addToolResult(
          id: call, output: message.json["content"], isError: message.json["status"].string == "error")
      } else if !shown.contains(message.id) {
        readContent(of: message, into: &events)
        shown.insert(message.id)
        readCalls(of: message, into: &events)
        readEnd(of: message, into: &events)
      }
    }
  }

  private mutating func readContent(of message: Message, into events: inout EventList) {
    for piece in message.pieces where !piece.text.range.isEmpty {
      start(message, into: &events)
      events.add(piece.text, to: piece.channel)
    }
  }

  private mutating func start(_ message: Message, into events: inout EventList) {
    guard message.id != current else { return }
    current = message.id
    shown.insert(message.id)
    shownCount = 0
    events.add(.partEnd)
  }

  private func readCalls(of message: Message, into events: inout EventList) {
    for call in message.json["tool_calls"].elements {
      if let id = call["id"].string { events.addStep(id: id, name: call["name"].string, arguments: call["args"].text) }
    }
  }

  private mutating func readEnd(of message: Message, into events: inout EventList) {
    let counts = message.json["usage_metadata"]
    if counts["output_tokens"].int ?? 0 > 0, counted.insert(message.id).inserted {
      events.addUsage(to: &usage, input: counts["input_tokens"], output: counts["output_tokens"])
    }
    let metadata = message.json["response_metadata"]
    events.addFinish(metadata["finish_reason"].or(metadata["stop_reason"]))
  }
}

/// A LangChain message, as Python or JavaScript serialises it.
private struct Message {
  enum Role { case model, tool, other }

  let json: JSON
  private let type: String

  init(_ serialised: JSON) {
    json = serialised["kwargs"].or(serialised)
    let className = serialised["lc"].exists ? Array(serialised["id"].elements).last : nil
    type = (className ?? json["type"].or(json["role"])).string?.lowercased() ?? ""
  }

  var id: String { json["id"].string ?? (isChunk ? "" : json["content"].source) }
  var role: Role {
    if type.hasPrefix("ai") || type == "assistant" { return .model }
    return type.hasPrefix("tool") ? .tool : .other
  }
  var isChunk: Bool { role == .model && (type.hasSuffix("chunk") || json["tool_call_chunks"].exists) }

  var pieces: [(text: JSON, channel: EventList.Channel)] {
    var pieces = [(text: json["additional_kwargs"]["reasoning_content"], channel: EventList.Channel.reasoning)]
    if json["content"].isString { pieces.append((text: json["content"], channel: .text)) }
    for block in json["content"].elements {
      pieces.append((text: block["thinking"].or(block["reasoning"]), channel: .reasoning))
      pieces.append((text: block["text"].or(block.isString ? block : .missing), channel: .text))
    }
    return pieces
  }
}
