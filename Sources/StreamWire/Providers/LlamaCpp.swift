import MDJSON

/// The native `/completion` endpoint of llama.cpp's server. Its chat endpoint is ``OpenAIChat``.
struct LlamaCpp: Provider {
  static let name = "llamacpp"

  static func recognises(_ event: JSON) -> Bool {
    event["content"].isString && (event["stop"].bool != nil || event["tokens"].isArray)
  }

  func read(_ event: JSON, named name: String?, into events: inout EventList) -> Bool {
    guard Self.recognises(event) else { return false }
    events.add(event["content"], to: .text)
    guard event["stop"].bool == true else { return true }
    events.addUsage(input: event["tokens_evaluated"], output: event["tokens_predicted"])
    // Older servers have a flag for each reason.
    events.add(.finish(FinishReason(event["stop_type"]) ?? (event["stopped_limit"].bool == true ? .length : .complete)))
    events.add(.end)
    return true
  }
}
