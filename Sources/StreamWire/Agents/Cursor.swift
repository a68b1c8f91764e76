import MDJSON

/// The lines in which `cursor-agent --output-format stream-json` differs from ``ClaudeCode``.
struct Cursor: EventReader {
  /// With `--stream-partial-output`, each whole message repeats its deltas.
  private var hasDeltas = false

  mutating func read(_ line: JSON, named name: String?, into events: inout EventList) -> Verdict {
    switch line["type"].string {
    case "assistant" where line["timestamp_ms"].exists && !line["model_call_id"].exists:
      hasDeltas = true
      for block in line["message"]["content"].elements { events.add(block["text"], to: .text) }
      return .text
    case "assistant" where hasDeltas:
      hasDeltas = false
      events.add(.partEnd)
    case "thinking": events.add(line["text"], to: .reasoning)
    case "tool_call": readCall(line, into: &events)
    default: return .unknown
    }
    return .other
  }

  /// The call lies under its tool's name, such as `readToolCall`.
  private func readCall(_ line: JSON, into events: inout EventList) {
    guard let id = line["call_id"].string, let (key, call) = line["tool_call"].members.first else { return }
    let suffix = "ToolCall"
    let name = key.hasSuffix(suffix) ? String(key.dropLast(suffix.count)) : call["name"].string
    events.addStep(id: id, name: name, arguments: call["args"].or(call["arguments"]).text)
    guard line["subtype"].string == "completed" else { return }
    let result = call["result"]
    let output = result["success"]["content"].or(result["success"]["stdout"]).or(result["success"]).or(result)
    events.addToolResult(id: line["call_id"], output: output, isError: result.exists && !result["success"].exists)
  }
}
