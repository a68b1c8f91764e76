import MDJSON

/// The native `/completion` endpoint of llama.cpp's server. Its chat endpoint is ``OpenAIChat``.
struct LlamaCpp: Provider {
  static let name = "llamacpp"

  static func recognises(_ event: JSON) -> Bool {
    event["content"].isString && (event["stop"].bool != nil || event["tokens"].isArray)
  }

  func read(_ event: JSON, named name: String?, into events: inout EventList) -> Verdict {
    guard Self.recognises(event) else { return .unknown }
    events.add(event["content"], to: .text)
    guard event["stop"].bool == true else { return .text }
    events.addUsage(input: event["tokens_evaluated"], output: event["tokens_predicted"])
    // Older servers have a flag for each reason.
    events.endTurn(event["stop_type"].string ?? (event["stopped_limit"].bool == true ? "limit" : nil))
    return .text
  }
}
