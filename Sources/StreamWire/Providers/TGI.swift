import MDJSON

/// Hugging Face's Text Generation Inference, at `/generate_stream` and `/generate`.
struct TGI: Provider {
  static let name = "tgi"

  static func recognises(_ event: JSON) -> Bool {
    event["token"]["special"].bool != nil || event["generated_text"].isString
  }

  static func recognisesElement(_ element: JSON) -> Bool { recognises(element) }

  func read(_ event: JSON, named name: String?, into events: inout EventList) -> Bool {
    guard Self.recognises(event) else { return false }
    let token = event["token"]
    // The last event repeats the whole text beside its token.
    if token["special"].bool != true { events.add(token["text"].or(event["generated_text"]), to: .text) }
    guard event["generated_text"].exists else { return true }
    let details = event["details"]
    events.addUsage(input: details["input_length"], output: details["generated_tokens"])
    events.addEnd(FinishReason(details["finish_reason"]))
    return true
  }
}
