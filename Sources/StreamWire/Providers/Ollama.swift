import MDJSON

/// Ollama's `/api/chat` and `/api/generate`.
struct Ollama: Provider {
  static let name = "ollama"

  private var callCount = 0

  static func recognises(_ event: JSON) -> Bool {
    (event["done"].bool != nil || event["created_at"].isString)
      && (event["message"].isObject || event["response"].isString)
  }

  static func recognisesElement(_ element: JSON) -> Bool { element["model"].isString && recognises(element) }

  mutating func read(_ event: JSON, named name: String?, into events: inout EventList) -> Verdict {
    let message = event["message"]
    events.add(message.exists ? message["thinking"] : event["thinking"], to: .reasoning)
    events.add(message.exists ? message["content"] : event["response"], to: .text)
    for call in message["tool_calls"].elements {
      callCount += 1
      events.addToolCall(
        id: call["id"].string ?? "call-\(callCount)", name: call["function"]["name"].string,
        arguments: call["function"]["arguments"])
    }
    guard event["done"].bool == true else { return Self.recognises(event) ? .text : .unknown }
    events.addUsage(input: event["prompt_eval_count"], output: event["eval_count"])
    events.endTurn(event["done_reason"].string, awaitsTools: callCount > 0)
    callCount = 0
    return .text
  }
}
