import StreamWire

/// Where a reply's source stands, so that another can go on from there.
struct Resumption: Sendable {
  var lastEventID: String?
  var lastSequenceNumber: Int?
  /// The answer so far. It is set only when the reply is resumed.
  var text = ""
  /// What had arrived by then, and waits to be shown.
  var backlog: EventPacer?

  var point: LiveReply.ResumePoint {
    LiveReply.ResumePoint(lastEventID: lastEventID, lastSequenceNumber: lastSequenceNumber, text: text, attempt: 1)
  }

  var withoutBacklog: Resumption { Resumption(lastEventID: lastEventID, lastSequenceNumber: lastSequenceNumber) }
}

extension LiveReply {
  /// What one frame adds, for a conversation, which does its own folding.
  struct Step: Sendable {
    var events: [WireEvent]
    /// The whole text before and after a snapshot that has changed its end.
    var rewrite: (old: String, new: String)?
    let isReconnecting: Bool
    let resumption: Resumption
    let isLast: Bool
  }
}

extension WireEvent {
  /// Whether it adds to an answer, or changes one, and does not only say how the stream stands.
  var isContent: Bool {
    switch self {
    case .text(let text), .reasoning(let text): !text.isEmpty
    case .partEnd, .stepStart, .subagent, .cardEnd, .note, .usage, .finish, .failure, .warning, .turnEnd, .end: false
    default: true
    }
  }
}
