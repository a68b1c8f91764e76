import MDJSON

/// Scripted bots that answer in whole turns, and the people who take over from them.
struct FlowBot: Provider {
  static let name = "flow"

  let needsEndMarker = false
  private var cardCount = 0
  private var seenMessages: Set<String> = []

  static func recognises(_ event: JSON) -> Bool {
    switch event["type"].string ?? event["event"].string {
    case "prompt", "terminal": event["message"].isString
    case "agent_message": event["body"].isString
    case "skip", "conversation_closed": true
    default: false
    }
  }

  func sequenceNumber(of event: JSON) -> Int? { event["seq"].int }

  mutating func read(_ event: JSON, named name: String?, into events: inout EventList) -> Verdict {
    switch event["type"].string ?? event["event"].string ?? name {
    case "prompt": readTurn(event, into: &events)
    case "terminal":
      readTurn(event, into: &events)
      events.endTurn()
    case "skip": events.add(.handoff(.requested(reason: nil)))
    case "agent_message":
      if let id = event["platform_message_id"].text, !seenMessages.insert(id).inserted { return .other }
      events.add(.handoff(.agentJoined(name: event["author_name"].string)))
      events.add(event["body"], to: .text)
      events.add(.partEnd)
    case "conversation_closed":
      events.endTurn()
      return .endMarker
    default: return .unknown
    }
    return .text
  }

  /// A turn's picture and choices become a card.
  private mutating func readTurn(_ turn: JSON, into events: inout EventList) {
    events.add(turn["message"], to: .text)
    events.add(.partEnd)
    let media = turn["media"]
    let type = media["type"].string?.hasPrefix("image") == false ? "Media" : "Image"
    let picture = #"{"type":"\#(type)","url":\#(media["url"].source),"altText":\#(media["caption"].source)}"#
    let choices = turn["choices"].members.map { ($0.key, $0.value.text ?? "") }
    guard media["url"].isString || !choices.isEmpty else { return }
    cardCount += 1
    events.addCard(id: "turn-\(cardCount)", lead: media["url"].isString ? picture : nil, choices: choices)
  }
}
