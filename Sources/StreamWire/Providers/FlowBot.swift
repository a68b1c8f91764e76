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

  mutating func read(_ event: JSON, named name: String?, into events: inout EventList) -> Bool {
    switch event["type"].string ?? event["event"].string ?? name {
    case "prompt": readTurn(event, into: &events)
    case "terminal":
      readTurn(event, into: &events)
      events.add(.finish(.complete))
    case "skip": events.add(.handoff(.requested(reason: nil)))
    case "agent_message":
      if let id = event["platform_message_id"].text, !seenMessages.insert(id).inserted { break }
      events.add(.handoff(.agentJoined(name: event["author_name"].string)))
      events.add(event["body"], to: .text)
      events.add(.partEnd)
    case "conversation_closed":
      events.add(.finish(.complete))
      events.add(.end)
    default: return false
    }
    return true
  }

  /// A turn's picture and choices become a card. A choice's key is its button's action.
  private mutating func readTurn(_ turn: JSON, into events: inout EventList) {
    events.add(turn["message"], to: .text)
    events.add(.partEnd)
    var elements = turn["choices"].members.map { key, label in
      #"{"type":"action.button","mode":"notify","actionId":\#(JSONString.quoted(key)),"label":\#(label.source)}"#
    }
    let media = turn["media"]
    if media["url"].isString {
      let type = media["type"].string?.hasPrefix("image") == false ? "Media" : "Image"
      elements.insert(
        #"{"type":"\#(type)","url":\#(media["url"].source),"altText":\#(media["caption"].source)}"#, at: 0)
    }
    guard !elements.isEmpty else { return }
    cardCount += 1
    events.add(.card(id: "turn-\(cardCount)", body: #"{"version":1,"elements":[\#(elements.joined(separator: ","))]}"#))
    events.add(.cardEnd(id: "turn-\(cardCount)"))
  }
}
