import Foundation
import MDChat
import StreamWire

extension Conversation.Prompt {
  /// A prompt that was written at this time. Its id is random unless one is given.
  public init(_ text: String, id: String? = nil, date: Date, attachments: [WireEvent.Attachment] = []) {
    self.init(text, id: id, timestamp: date.timeIntervalSince1970, attachments: attachments)
  }

  /// When it was written.
  public var date: Date? { timestamp.map(Date.init(timeIntervalSince1970:)) }
}

extension Reply {
  /// When it began.
  public var date: Date? { timestamp.map(Date.init(timeIntervalSince1970:)) }
}
