import MDJSON

/// Hugging Face's Text Generation Inference, at `/generate_stream` and `/generate`.
struct TGI: Provider {
  static let name = "tgi"

  static func recognises(_ event: JSON) -> Bool {
    event["token"]["special"].bool != nil || event["generated_text"].isString
  }

  static func recognisesElement(_ element: JSON) -> Bool { recognises(element) }

  func read(_ event: JSON, named name: String?, into events: inout EventList) -> Verdict {
    guard Self.recognises(event) else { return .unknown }
    let token = event["token"]
    let verdict: Verdict = token["special"].bool == true ? .aside : .text
    // The last event repeats the whole text beside its token.
    if verdict == .text { events.add(token["text"].or(event["generated_text"]), to: .text) }
    guard event["generated_text"].exists else { return verdict }
    let details = event["details"]
    events.addUsage(input: details["input_length"], output: details["generated_tokens"])
    events.endTurn(details["finish_reason"].string)
    return verdict
  }
}
