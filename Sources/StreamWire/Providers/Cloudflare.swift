import MDJSON

/// Cloudflare Workers AI. It gives no finish reason.
struct Cloudflare: Provider {
  static let name = "cloudflare"

  private var calls = IndexedCalls()

  static func recognises(_ event: JSON) -> Bool {
    event["response"].isString || event["tool_calls"].isArray || recognisesBody(event)
  }

  static func recognisesBody(_ body: JSON) -> Bool {
    body["success"].bool == true && body["result"]["response"].or(body["result"]["tool_calls"]).exists
  }

  mutating func read(_ event: JSON, named name: String?, into events: inout EventList) -> Verdict {
    let isBody = Self.recognisesBody(event)
    let result = isBody ? event["result"] : event
    // A token that looks like a number is sent as one.
    if result["response"].isString {
      events.add(result["response"], to: .text)
    } else if let text = result["response"].text {
      events.add(bytes: text.utf8)
    }
    calls.read(result["tool_calls"], into: &events)
    events.addUsage(input: result["usage"]["prompt_tokens"], output: result["usage"]["completion_tokens"])
    if isBody { events.endTurn() }
    return result["response"].or(result["usage"]).or(result["tool_calls"]).exists ? .text : .unknown
  }
}
