import MDJSON

/// Alibaba's native API.
struct DashScope: Provider {
  static let name = "dashscope"

  /// Each event has all the text so far, or only more of it. Only the texts show which.
  private struct Texts {
    var last: [UInt8] = []
    var isCumulative: Bool?

    mutating func addition(in text: JSON) -> ArraySlice<UInt8> {
      var bytes: [UInt8] = []
      for piece in text.isArray ? text.elements.map({ $0["text"] }) : [text] { piece.appendString(to: &bytes) }
      guard !bytes.isEmpty else { return [] }
      defer { last = bytes }
      // A repeated token starts with the last one too, but is no longer.
      if isCumulative == nil, !last.isEmpty { isCumulative = bytes.count > last.count }
      if !bytes.starts(with: last) { isCumulative = false }
      return bytes.dropFirst(isCumulative == true ? last.count : 0)
    }
  }

  private var text = Texts()
  private var reasoning = Texts()
  private var calls = IndexedCalls()

  static func recognises(_ event: JSON) -> Bool {
    event["request_id"].isString && event["output"]["text"].or(event["output"]["choices"]).exists
  }

  mutating func read(_ event: JSON, named name: String?, into events: inout EventList) -> Verdict {
    guard event["output"].isObject else { return .unknown }
    let choices = event["output"]["choices"]
    guard let choice = choices[0].exists ? events.pick(from: choices) : event["output"] else { return .aside }
    let message = choice["message"]
    let reason = choice["finish_reason"].or(event["output"]["finish_reason"])
    let isLast = reason.isString && reason.string != "null"
    // The last of two events that hold the same text repeats it.
    if isLast, text.isCumulative == nil, !text.last.isEmpty { text.isCumulative = true }
    let thought = reasoning.addition(in: message["reasoning_content"])
    if !thought.isEmpty { events.add(bytes: thought, to: .reasoning) }
    let content = message["content"].or(choice["text"])
    let words = text.addition(in: content)
    if !words.isEmpty { events.add(bytes: words) }
    for part in message["content"].elements { events.addAttachment(address: part["image"], mediaType: "image") }
    calls.read(message["tool_calls"], into: &events)
    for result in event["output"]["search_info"]["search_results"].elements {
      events.addSource(address: result["url"], title: result["title"])
    }
    events.addUsage(input: event["usage"]["input_tokens"], output: event["usage"]["output_tokens"])
    if isLast {
      events.endTurn(reason.string)
      self = DashScope()
    }
    return content[0]["text"].or(content).isString ? .other : .text
  }
}
