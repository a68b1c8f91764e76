import MDJSON

/// Reads `tool_calls` as OpenAI's Chat Completions stream them, which other formats copy.
struct IndexedCalls: Sendable {
  private(set) var count = 0
  private var ids: [Int: String] = [:]

  mutating func read(_ calls: JSON, into events: inout EventList) {
    for (position, call) in calls.elements.enumerated() {
      let function = call["function"].or(call["custom"]).or(call)
      read(function: function, id: call["id"].string, index: call["index"].int ?? position, into: &events)
    }
  }

  mutating func read(function: JSON, id: String?, index: Int, into events: inout EventList) {
    let id = id.flatMap { $0.isEmpty ? nil : $0 }
    // Some servers give every call the index 0.
    let isNew = ids[index] == nil || (id ?? ids[index]) != ids[index]
    if isNew, let name = function["name"].string, !name.isEmpty {
      count += 1
      let id = id ?? "call-\(count)"
      ids[index] = id
      events.add(.toolCall(id: id, name: name))
    }
    events.addToolArguments(id: ids[index], fragment: function["arguments"].or(function["input"]))
  }
}
