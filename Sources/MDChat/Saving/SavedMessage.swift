import StreamWire

enum SavedMessage: Codable {
  struct File: Codable {
    let address: String?
    let mediaType: String?
    let name: String?
  }

  enum Delivery: String, Codable { case sending, failed }

  struct Submission: Codable {
    let card: String
    let action: SavedElement.Action
    let values: [String: String]
  }

  struct ResumePoint: Codable {
    let lastEventID: String?
    let lastSequenceNumber: Int?
  }

  /// With no delivery, it was sent.
  case user(
    id: String, text: String, timestamp: Double?, attachments: [File]?, delivery: Delivery?, submission: Submission?)
  case model(reply: Reply, resumePoint: ResumePoint?)

  init(_ entry: Conversation.Entry) {
    switch entry.message {
    case .user(let prompt):
      let files = prompt.attachments.map { File(address: $0.address, mediaType: $0.mediaType, name: $0.name) }
      self = .user(
        id: prompt.id, text: prompt.text, timestamp: prompt.timestamp, attachments: files.isEmpty ? nil : files,
        delivery: prompt.delivery == .sent ? nil : prompt.delivery == .failed ? .failed : .sending,
        submission: prompt.submission.map { Submission(card: $0.card, action: .init($0.action), values: $0.values) })
    case .reply(let reply):
      let point = entry.resumption.map {
        ResumePoint(lastEventID: $0.lastEventID, lastSequenceNumber: $0.lastSequenceNumber)
      }
      self = .model(reply: reply, resumePoint: point)
    }
  }

  func restored() throws -> Conversation.Entry {
    switch self {
    case .user(let id, let text, let timestamp, let files, let delivery, let submission):
      let attachments = (files ?? []).map { Attachment(address: $0.address, mediaType: $0.mediaType, name: $0.name) }
      var prompt = Conversation.Prompt(text, id: id, timestamp: timestamp, attachments: attachments)
      prompt.delivery = delivery.map { $0 == .failed ? .failed : .sending } ?? .sent
      prompt.submission = try submission.map {
        Card.Submission(card: $0.card, action: try $0.action.restored(), values: $0.values)
      }
      return Conversation.Entry(message: .user(prompt))
    case .model(let reply, let point):
      let resumption = point.map { Resumption(lastEventID: $0.lastEventID, lastSequenceNumber: $0.lastSequenceNumber) }
      return Conversation.Entry(message: .reply(reply), resumption: resumption)
    }
  }
}
