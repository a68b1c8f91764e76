/// One answer with reasoning, text and a call, with all the fields that the providers' own SDKs need.
struct Thoughtful {
  private static let thoughts = ["They want ", "tea."]
  private static let words = ["Let me **ch", "eck** the ", "shelf, which holds all the kinds of tea that we sell."]
  private static let arguments = [#"{"tea":"#, #""sencha"}"#]

  /// Whether the token limit ends it before the call.
  let isCut: Bool

  func response(isAnthropic: Bool) -> Response { Response(pieces: isAnthropic ? anthropicEvents : openAIEvents) }

  private var openAIEvents: [String] {
    func chunk(_ rest: [String: Any]) -> String {
      let head: [String: Any] = ["id": "c", "object": "chat.completion.chunk", "created": 1, "model": "thoughtful"]
      return Events.event(head.merging(rest) { $1 })
    }
    var deltas: [[String: Any]] = [["role": "assistant"]]
    deltas += Self.thoughts.map { ["reasoning_content": $0] }
    deltas += Self.words.map { ["content": $0] }
    if !isCut {
      let function = ["name": "find_stock", "arguments": ""]
      deltas.append(["tool_calls": [["index": 0, "id": "call_1", "type": "function", "function": function]]])
      deltas += Self.arguments.map { ["tool_calls": [["index": 0, "function": ["arguments": $0]]]] }
    }
    let finish: [String: Any] = ["index": 0, "delta": [:], "finish_reason": isCut ? "length" : "tool_calls"]
    let usage = ["prompt_tokens": 7, "completion_tokens": 21, "total_tokens": 28]
    let end = [chunk(["choices": [finish]]), chunk(["choices": [], "usage": usage]), "data: [DONE]\n\n"]
    return deltas.map { chunk(["choices": [["index": 0, "delta": $0]]]) } + end
  }

  private var anthropicEvents: [String] {
    func event(_ type: String, _ rest: [String: Any] = [:]) -> String {
      "event: \(type)\n" + Events.event(rest.merging(["type": type]) { $1 })
    }
    func block(_ index: Int, _ start: [String: Any], _ deltas: [[String: String]]) -> [String] {
      let opening = event("content_block_start", ["index": index, "content_block": start])
      let middle = deltas.map { event("content_block_delta", ["index": index, "delta": $0]) }
      return [opening] + middle + [event("content_block_stop", ["index": index])]
    }
    let message: [String: Any] = [
      "id": "m", "type": "message", "role": "assistant", "model": "thoughtful", "content": [],
      "usage": ["input_tokens": 7, "output_tokens": 1],
    ]
    let thoughts = Self.thoughts.map { ["type": "thinking_delta", "thinking": $0] }
    let signature = ["type": "signature_delta", "signature": "c2lnbmVk"]
    var events = [event("message_start", ["message": message])]
    events += block(0, ["type": "thinking", "thinking": "", "signature": ""], thoughts + [signature])
    events += block(1, ["type": "text", "text": ""], Self.words.map { ["type": "text_delta", "text": $0] })
    if !isCut {
      let call: [String: Any] = ["type": "tool_use", "id": "call_1", "name": "find_stock", "input": [:]]
      events += block(2, call, Self.arguments.map { ["type": "input_json_delta", "partial_json": $0] })
    }
    let reason = ["stop_reason": isCut ? "max_tokens" : "tool_use"]
    return events + [event("message_delta", ["delta": reason, "usage": ["output_tokens": 21]]), event("message_stop")]
  }
}
