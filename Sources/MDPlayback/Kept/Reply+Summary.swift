import MDBytes
import MDChat
import MDJSON
import MDRender
import StreamWire

extension Reply {
  /// What a host wants to keep of an answer, as a JSON object. `smd_summary` in streammarkdown.h documents it.
  package var summary: ByteBuffer {
    var source = SourceRenderer(showsControls: false)
    let thoughts = parts.compactMap { if case .reasoning(let text) = $0.content { text.source } else { nil } }
    let values = parts.compactMap { if case .value(let value) = $0.content { value } else { nil } }
    let pendingIDs = Set(pendingCalls.map { $0.id })
    let counts = Written.object([
      ("inputTokens", .literal(usage.inputTokens.map { String($0) })),
      ("outputTokens", .literal(usage.outputTokens.map { String($0) })),
      ("cost", .literal(usage.cost.flatMap { $0.isFinite ? $0.description : nil })),
    ])
    var json = ByteBuffer()
    Written.object([
      ("markdown", .text(source.render(snapshot()))),
      ("reasoning", .text(thoughts.joined(separator: "\n\n"))),
      ("finishReason", .text(finishReason?.commonName)),
      ("usage", counts),
      ("toolCalls", .list(sentCalls.map { $0.summary(isPending: $0.result == nil && pendingIDs.contains($0.id)) })),
      ("sources", .list(sources.map { .object([("title", .text($0.title)), ("url", .text($0.address))]) })),
      (
        "data",
        .list(values.map { .object([("name", .text($0.name)), ("id", .text($0.id)), ("json", .text($0.json))]) })
      ),
    ])
    .write(to: &json)
    return json
  }
}

extension Reply.ToolCall {
  fileprivate func summary(isPending: Bool) -> Written {
    .object([
      ("id", .text(id)), ("name", .text(name)), ("arguments", .text(arguments)), ("result", .text(result?.output)),
      ("isError", .literal(String(result?.isError == true))), ("isPending", .literal(String(isPending))),
    ])
  }
}

extension FinishReason {
  /// OpenAI's, which most programs already test for.
  fileprivate var commonName: String {
    switch self {
    case .complete: "stop"
    case .toolCalls: "tool_calls"
    case .length: "length"
    case .filtered: "content_filter"
    case .waiting: "waiting"
    case .other(let name): name
    }
  }
}

/// JSON to write. Nil is null.
private enum Written {
  case text(String?)
  case literal(String?)
  case list([Written])
  case object([(String, Written)])

  func write(to json: inout ByteBuffer) {
    switch self {
    case .text(let text?): json.append("", string: text)
    case .literal(let text?): json.append(text)
    case .text(nil), .literal(nil): json.append(text: "null")
    case .list(let values):
      json.append(text: "[")
      for (index, value) in values.enumerated() {
        if index > 0 { json.append(text: ",") }
        value.write(to: &json)
      }
      json.append(text: "]")
    case .object(let members):
      json.append(text: "{")
      for (index, (name, value)) in members.enumerated() {
        json.append(index > 0 ? "," : "", string: name)
        json.append(text: ":")
        value.write(to: &json)
      }
      json.append(text: "}")
    }
  }
}
