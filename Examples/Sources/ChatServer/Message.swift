import Foundation
import MDChat
import StreamWire

/// A message as the server takes it.
struct Message: Encodable {
  private enum Key: CodingKey {
    case role, content
  }

  /// A model's context is finite, and a long conversation should cost no more to send than a short one.
  private static let historyLimit = 200

  let role: String
  let text: String
  var attachments: [WireEvent.Attachment] = []

  /// The latest messages, less the replies that have no text and the earlier prompts that never arrived.
  static func history(of conversation: Conversation) -> [Message] {
    let lastID = conversation.messages.last?.id
    return conversation.messages.suffix(historyLimit).compactMap { message in
      switch message {
      case .user(let prompt) where prompt.delivery == .failed && prompt.id != lastID: return nil
      case .user(let prompt): return Message(role: "user", text: prompt.text, attachments: prompt.attachments)
      case .reply(let reply):
        let text = reply.text
        return text.isEmpty ? nil : Message(role: "assistant", text: text)
      @unknown default: return nil
      }
    }
  }

  /// A server without event ids cannot resume, so it is asked to go on from the text so far.
  static func continuation(from point: LiveReply.ResumePoint) -> [Message] {
    guard point.lastEventID == nil, !point.text.isEmpty else { return [] }
    return [
      Message(role: "assistant", text: point.text), Message(role: "user", text: "Continue exactly where you stopped."),
    ]
  }

  func encode(to encoder: any Encoder) throws {
    var fields = encoder.container(keyedBy: Key.self)
    try fields.encode(role, forKey: .role)
    guard !attachments.isEmpty else { return try fields.encode(text, forKey: .content) }
    try fields.encode([Part(type: "text", text: text)] + attachments.map(Part.init), forKey: .content)
  }
}

/// A piece of a message that has files.
private struct Part: Encodable {
  private enum CodingKeys: String, CodingKey {
    case type, text, file
    case image = "image_url"
  }

  let type: String
  var text: String?
  var image: [String: String?]?
  var file: [String: String?]?
}

extension Part {
  /// A text file goes as text, which every server takes.
  fileprivate init(_ attachment: WireEvent.Attachment) {
    let content = attachment.address?.split(separator: ",").last.flatMap { Data(base64Encoded: String($0)) }
    if attachment.mediaType?.hasPrefix("image") == true {
      self.init(type: "image_url", image: ["url": attachment.address])
    } else if attachment.mediaType?.hasPrefix("text") == true, let content {
      self.init(type: "text", text: "\(attachment.name ?? ""):\n" + String(decoding: content, as: UTF8.self))
    } else {
      self.init(type: "file", file: ["filename": attachment.name, "file_data": attachment.address])
    }
  }
}
