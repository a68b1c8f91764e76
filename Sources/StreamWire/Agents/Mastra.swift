import MDBytes
import MDJSON

/// The stream of a Mastra agent. Its types are much like Vercel's, with their fields in a payload.
struct Mastra: Provider {
  static let name = "mastra"

  private static let otherTypes = Set(
    words: """
      step-start text-start reasoning-start reasoning-end reasoning-signature redacted-reasoning response-metadata
      tool-call-input-streaming-end tool-output raw object object-result
      """)

  static func recognises(_ event: JSON) -> Bool {
    event["type"].isString && event["runId"].isString && event["from"].isString
  }

  func read(_ event: JSON, named name: String?, into events: inout EventList) -> Verdict {
    let payload = event["payload"]
    let type = event["type"].string ?? ""
    switch type {
    case "start": events.turn.reopen()
    case "text-delta":
      events.address(payload["id"].text)
      events.add(payload["text"], to: .text)
      return .text
    case "text-end":
      events.address(payload["id"].text)
      events.endMessage()
    case "reasoning-delta": events.add(payload["text"], to: .reasoning)
    case "step-finish":
      events.endOtherMessageAtRest()
      events.add(.partEnd)
    case "source": events.addSource(address: payload["url"], title: payload["title"])
    case "file":
      events.addAttachment(data: payload["base64"].or(payload["data"]), mediaType: payload["mimeType"].string)
    case "error": events.addError(ErrorBody(payload).message)
    case "abort": events.endTurn(type)
    case "tripwire":
      events.addValue(payload["reason"].or(payload["tripwireReason"]))
      events.addFinish(type)
    case "finish":
      let usage = payload["output"]["usage"]
      events.addUsage(input: usage["inputTokens"], output: usage["outputTokens"])
      events.endTurn(payload["stepResult"]["reason"].string)
    case _ where Self.otherTypes.contains(type): break
    default: return readCall(payload, type: type, into: &events)
    }
    return .other
  }

  private func readCall(_ call: JSON, type: String, into events: inout EventList) -> Verdict {
    guard let id = call["toolCallId"].string else { return .unknown }
    switch type {
    case "tool-call", "tool-call-input-streaming-start":
      events.addStep(id: id, name: call["toolName"].string, arguments: call["args"].text)
    case "tool-call-delta": events.addToolArguments(id: id, fragment: call["argsTextDelta"])
    case "tool-result":
      events.addToolResult(id: call["toolCallId"], output: call["result"], isError: call["isError"].bool == true)
    case "tool-error":
      events.addToolResult(id: call["toolCallId"], output: call["error"]["message"].or(call["error"]), isError: true)
    case "tool-call-approval":
      events.addApproval(id: id)
      events.addFinish("suspended")
    case "tool-call-suspended":
      events.addValue(call["suspendPayload"]["message"].or(call["suspendPayload"]))
      events.addFinish("suspended")
    default: return .unknown
    }
    return .other
  }
}
