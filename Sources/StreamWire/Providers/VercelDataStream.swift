import MDBytes
import MDJSON

/// The data stream of Vercel's AI SDK before version 5. A line's code, not its JSON, says what it is.
struct VercelDataStream: Provider {
  static let name = "vercel-data"

  static func recognises(_ event: JSON) -> Bool { false }

  /// Whether a line with this code may hold JSON that starts with this byte.
  static func opensPart(code: UInt8, payload: UInt8) -> Bool {
    switch payload {
    case "\"": code.isAny(of: "03g")
    case "[": code.isAny(of: "28")
    case "{": code.isAny(of: "9abcdefhijk")
    default: false
    }
  }

  func read(_ event: JSON, named name: String?, into events: inout EventList) -> Verdict {
    let call = event["toolCallId"].string ?? ""
    switch name {
    case "0": events.add(event, to: .text)
    case "g": events.add(event, to: .reasoning)
    case "3": events.addError(event.string)
    case "2": for value in event.elements { events.add(.data(name: "data", id: nil, json: value.source)) }
    case "b": events.add(.toolCall(id: call, name: event["toolName"].string ?? "tool"))
    case "c": events.addToolArguments(id: call, fragment: event["argsTextDelta"])
    case "9": events.addToolCall(id: call, name: event["toolName"].string, arguments: event["args"])
    case "a": events.add(.toolResult(id: call, output: event["result"].text ?? "", isError: false))
    case "h": events.addSource(address: event["url"], title: event["title"])
    case "k": events.addAttachment(data: event["data"], mediaType: event["mimeType"].string)
    case "e": if event["isContinued"].bool != true { events.add(.partEnd) }
    case "d":
      events.addUsage(input: event["usage"]["promptTokens"], output: event["usage"]["completionTokens"])
      events.endTurn(event["finishReason"].string)
    case "f": events.turn.reopen()
    case "8", "i", "j": break
    default: return .unknown
    }
    return .other
  }
}
