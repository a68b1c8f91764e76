import MDBytes
import MDJSON

/// A LangGraph run, in any mix of its stream modes. A message may come in several, so each is known by its id.
struct LangGraph: Provider {
  static let name = "langgraph"

  let needsEndMarker = false
  /// The first mode that has streamed a message. Any other would repeat its deltas.
  private var streamingMode: String?
  /// The step of the graph, and the message that each of its nodes is streaming.
  private var step: Int?
  private var messagesOfNodes: [String: String] = [:]
  private var hasState = false
  private var calls: [String: String] = [:]
  private var counted: Set<String> = []

  static func recognises(_ event: JSON) -> Bool {
    let isModelEvent = event["event"].string?.hasPrefix("on_") == true && event["run_id"].isString
    return (event["run_id"].isString && event["attempt"].exists) || event[1]["langgraph_node"].exists || isModelEvent
      || recognisesBody(event)
  }

  static func recognisesBody(_ body: JSON) -> Bool {
    let first = body["messages"][0]
    let hasMessage = first["lc"].exists || (first["type"].isString && first["additional_kwargs"].exists)
    return hasMessage || body["__interrupt__"].isArray
  }

  mutating func read(_ event: JSON, named name: String?, into events: inout EventList) -> Verdict {
    // A subgraph's events have its name after a bar.
    let mode = name?.split(separator: "|").first.map(String.init) ?? (event["event"].isString ? "events" : "body")
    switch mode {
    case "messages": return readChunk(LangChainMessage(event[0]), from: event[1], in: mode, into: &events)
    case "messages/partial":
      guard streams(in: mode) else { return .other }
      for json in event.elements { readWhole(LangChainMessage(json), isComplete: false, into: &events) }
      return LangChainMessage(event[0]).verdict
    case "messages/complete":
      for json in event.elements { readWhole(LangChainMessage(json), into: &events) }
      return LangChainMessage(event[0]).verdict
    case "events": return readModelEvent(event, into: &events)
    case "updates":
      for messages in event.members.map({ $0.value["messages"] }) {
        for json in messages.isArray ? Array(messages.elements) : [messages] {
          readWhole(LangChainMessage(json), into: &events)
        }
      }
    case "values" where !hasState:
      // The first state is the input, with any earlier turns.
      hasState = true
      for json in event["messages"].elements { events.address(LangChainMessage(json).id, by: .other) }
      // A client that joins a run late gets its answer here.
      let last = Array(event["messages"].elements).last.map(LangChainMessage.init)
      return last?.role == .model && last?.hasContent == true ? .aside : .other
    case "values", "body":
      guard name != nil || Self.recognises(event) else { return .unknown }
      let latest = event["messages"].elements.map(LangChainMessage.init).reversed().prefix { $0.role != .person }
      for message in latest.reversed() { readWhole(message, into: &events) }
    case "metadata", "messages/metadata", "end", "feedback": return .other
    case "custom", "debug", "tasks", "checkpoints": break
    default: return .unknown
    }
    readInterrupts(event["__interrupt__"], into: &events)
    return .aside
  }

  private mutating func streams(in mode: String) -> Bool {
    streamingMode = streamingMode ?? mode
    return streamingMode == mode
  }

  private mutating func readModelEvent(_ event: JSON, into events: inout EventList) -> Verdict {
    let data = event["data"]
    switch event["event"].string {
    case "on_chat_model_stream":
      return readChunk(LangChainMessage(data["chunk"]), from: event["metadata"], in: "events", into: &events)
    case "on_chat_model_end", "on_tool_end": readWhole(LangChainMessage(data["output"]), into: &events)
    case "on_chain_stream": readInterrupts(data["chunk"]["__interrupt__"], into: &events)
    case let type: if type?.hasPrefix("on_") != true { return .unknown }
    }
    return .aside
  }

  private mutating func readChunk(
    _ message: LangChainMessage, from source: JSON, in mode: String, into events: inout EventList
  ) -> Verdict {
    guard message.isChunk else {
      readWhole(message, into: &events)
      return message.verdict
    }
    guard streams(in: mode) else { return .other }
    if message.hasContent { endEarlierMessages(before: message, from: source, in: &events) }
    events.address(message.id)
    for channel in [Channel.reasoning, .text] {
      for piece in message.pieces(in: channel) { events.add(piece, to: channel) }
    }
    for chunk in message.json["tool_call_chunks"].elements {
      let key = "\(message.id) \(chunk["index"].int ?? 0)"
      if let id = chunk["id"].string, let name = chunk["name"].string {
        calls[key] = id
        events.addStep(id: id, name: name, arguments: nil)
      }
      events.addToolArguments(id: calls[key], fragment: chunk["args"])
    }
    readEnd(of: message, into: &events)
    return .text
  }

  /// Not every model says when its message ends. The nodes of a step run at once, and the steps one after another.
  private mutating func endEarlierMessages(
    before message: LangChainMessage, from source: JSON, in events: inout EventList
  ) {
    let node = source["langgraph_checkpoint_ns"].or(source["langgraph_node"]).string ?? ""
    let isInSubgraph = node.utf8.contains(UInt8(ascii: "|"))
    if !isInSubgraph, source["langgraph_step"].int != step {
      step = source["langgraph_step"].int
      events.endAllMessages()
      messagesOfNodes = [:]
    }
    let earlier = messagesOfNodes.updateValue(message.id, forKey: node)
    guard earlier != nil, earlier != message.id else { return }
    events.address(message.id)
    events.endOtherMessageAtRest()
  }

  private mutating func readWhole(_ message: LangChainMessage, isComplete: Bool = true, into events: inout EventList) {
    let json = message.json
    switch message.role {
    case .person, .unknown: return
    case .tool:
      events.address(nil)
      events.addToolResult(id: json["tool_call_id"], output: json["content"], isError: json["status"].string == "error")
    case .model:
      events.address(message.id)
      for channel in [Channel.reasoning, .text] {
        events.set(message.pieces(in: channel), in: channel, mayLag: !isComplete)
      }
      for call in json["tool_calls"].elements {
        guard let id = call["id"].string else { continue }
        events.addStep(id: id, name: call["name"].string, arguments: call["args"].text)
      }
      if isComplete { events.endMessage() }
      if events.isModelsMessage { readEnd(of: message, into: &events) }
    }
  }

  private mutating func readEnd(of message: LangChainMessage, into events: inout EventList) {
    let counts = message.json["usage_metadata"]
    if counts["output_tokens"].int ?? 0 > 0, counted.insert(message.id).inserted {
      events.addUsage(input: counts["input_tokens"], output: counts["output_tokens"], isStep: true)
    }
    let metadata = message.json["response_metadata"]
    let reason = metadata["finish_reason"].or(metadata["stop_reason"]).string
    if reason != nil || message.json["chunk_position"].string == "last" { events.endMessage() }
    events.addFinish(reason)
  }

  private func readInterrupts(_ interrupts: JSON, into events: inout EventList) {
    for interrupt in interrupts.elements {
      let value = interrupt["value"]
      let id = "interrupt " + (interrupt["id"].text ?? value.source)
      guard !events.knows(message: id) else { continue }
      events.endAllMessages()
      events.address(id)
      events.addValue(value)
    }
    if interrupts.isArray { events.addFinish("interrupt") }
  }
}
