import MDJSON

/// What a `Conversation` of `MDChat` saves. The messages on show are read, and the other versions are not.
struct OwnFormat: TranscriptReader {
  private static let version = 2

  static func recognises(_ record: JSON) -> Bool {
    let message = record["messages"][0].or(record["branches"][0][0])
    return message["user"]["id"].isString || message["model"]["reply"].isObject
  }

  func read(_ record: JSON, into transcript: inout Transcript) {
    transcript.startConversation(date: record["messages"][0]["user"]["timestamp"])
    guard record["version"].int ?? 1 <= Self.version else {
      return transcript.add(.failure(Failure(.unknownFormat, message: "a later release has saved this conversation")))
    }
    for message in record["messages"].elements {
      let (prompt, reply) = (message["user"], message["model"]["reply"])
      let files = prompt["attachments"].elements.map(Self.attachment)
      transcript.addMessage(Message.part(prompt["text"].string) + files, by: .user)
      transcript.endMessage()
      for part in reply["parts"].elements {
        let agent = part["author"]["agent"]
        let role = agent.exists ? Transcript.Role.other(agent["name"].string ?? "human agent") : .model
        read(part["content"], by: role, into: &transcript)
      }
      if reply["state"].string == "cancelled" { transcript.note("The answer was stopped.") }
      if let failure = reply["failure"].members.first?.value {
        transcript.note("The answer failed: \(failure["message"].string ?? "")")
      }
    }
  }

  private func read(_ content: JSON, by role: Transcript.Role, into transcript: inout Transcript) {
    guard let (kind, value) = content.members.first else { return }
    let id = value["id"].string ?? ""
    var events: [WireEvent] = []
    switch kind {
    case "text", "reasoning": events = Message.part(value["source"].string, isReasoning: kind == "reasoning")
    case "json": events = [.jsonAnswer(value["source"].string ?? "")]
    case "toolCall":
      events = Message.call(id: id, name: value["name"].string, arguments: value["arguments"].string)
      if let output = value["output"].string {
        events.append(.toolResult(id: id, output: output, isError: value["isError"].bool == true))
      }
    case "attachment": events = [Self.attachment(value)]
    case "source": events = [.source(Source(address: value["address"].string, title: value["title"].string))]
    case "card":
      events = [.card(id: id, body: #"{"elements":\#(Self.elements(value["elements"]))}"#), .cardEnd(id: id)]
    case "note": transcript.note(value["text"].string ?? "")
    case "handoffRequested": transcript.note("Waiting for a person.")
    case "handoffEnded": transcript.note("Back to the AI.")
    case "agentJoined", "value": break
    default: transcript.skip(value, ofKind: kind)
    }
    for event in events { transcript.add(event, by: role) }
  }

  private static func attachment(_ file: JSON) -> WireEvent {
    .attachment(
      Attachment(address: file["address"].string, mediaType: file["mediaType"].string, name: file["name"].string))
  }

  /// A card's elements as a server would send them.
  private static func elements(_ saved: JSON) -> String {
    "[" + saved.elements.map(element).joined(separator: ",") + "]"
  }

  private static func element(_ saved: JSON) -> String {
    guard let (kind, value) = saved.members.first else { return "{}" }
    func object(_ type: String, _ members: String) -> String { #"{"type":"\#(type)",\#(members)}"# }
    func list(_ items: JSON, _ spell: (JSON) -> String) -> String {
      "[" + items.elements.map(spell).joined(separator: ",") + "]"
    }
    switch kind {
    case "text": return object("text", #""text":\#(value["source"].source)"#)
    case "image", "media":
      return object(
        kind == "image" ? "Image" : "Media", #""url":\#(value["address"].source),"alt":\#(value["description"].source)"#
      )
    case "container": return object("Container", #""items":\#(elements(value["elements"]))"#)
    case "columns", "carousel": return object("ColumnSet", #""columns":\#(list(value["groups"], elements))"#)
    case "facts":
      return object(
        "FactSet",
        #""facts":\#(list(value["facts"]) { String(jsonObject: [("title", $0["label"]), ("value", $0["value"])]) })"#)
    case "actions": return object("ActionSet", #""actions":\#(value["actions"].source)"#)
    case "stepper": return object("Stepper", String(value.source.dropFirst().dropLast()))
    default:
      let field = value["field"].members.first ?? ("text", .missing)
      let types = [
        "choice": "Input.ChoiceSet", "date": "Input.Date", "time": "Input.Time", "toggle": "Input.Toggle",
        "rating": "Input.Rating",
      ]
      let details =
        #""style":"\#(field.key == "password" ? "password" : "text")","choices":\#(field.value["choices"].source),"#
      let limits = #""isMultiSelect":\#(field.value["allowsSeveral"].source),"max":\#(field.value["maximum"].source),"#
      return object(types[field.key] ?? "Input.Text", details + limits + value.source.dropFirst().dropLast())
    }
  }
}
