import MDBytes
import MDJSON

/// What Codex keeps of a conversation. It writes most messages twice: as an item for the model, and as an event.
struct CodexLog: TranscriptReader {
  private struct Said {
    let role: Transcript.Role
    let text: String
    let isEvent: Bool
  }

  /// The second copy of a message comes within so many others.
  private static let pairingLimit = 8
  private static let injectedStarts = [
    "<environment_context>", "<user_instructions>", "# AGENTS.md instructions", "<turn_aborted>",
    "<permissions instructions>",
    "<skill>", "<subagent_notification>", "<image", "</image>",
  ]
  private static let bookkeeping = Set(words: "turn_context ghost_snapshot compaction")

  private var items = ResponseItems()
  /// The messages of which one copy has come.
  private var unpaired: [Said] = []
  private var isAnswered = false

  static func recognises(_ record: JSON) -> Bool {
    ["session_meta", "response_item", "event_msg"].contains(record["type"].string) && record["payload"].isObject
  }

  mutating func read(_ record: JSON, into transcript: inout Transcript) {
    transcript.ensureConversation(date: record["timestamp"])
    let payload = record["payload"]
    switch record["type"].string ?? "" {
    case "response_item": read(item: payload, into: &transcript)
    case "event_msg": read(event: payload, into: &transcript)
    case "compacted": transcript.note("The conversation was compacted.")
    case "session_meta": break
    case let type: if !Self.bookkeeping.contains(type) { transcript.skip(record, ofKind: type) }
    }
  }

  private mutating func read(item: JSON, into transcript: inout Transcript) {
    let type = item["type"].string ?? ""
    guard !items.read(item, into: &transcript), !Self.bookkeeping.contains(type) else { return }
    guard type == "message", let role = Message(item)?.role else { return transcript.skip(item, ofKind: type) }
    guard role == .user || role == .model else { return }
    let texts = item["content"].elements.compactMap { $0["text"].string }
    let own = texts.filter { text in role == .model || !Self.injectedStarts.contains(where: text.hasPrefix) }
    let pictures = item["content"].elements.filter { $0["image_url"].exists }.map { _ in
      Message.file(named: nil, mediaType: "image")
    }
    say(Said(role: role, text: own.joined(separator: "\n"), isEvent: false), with: pictures, into: &transcript)
  }

  /// The other events repeat calls and reasoning, or keep count.
  private mutating func read(event: JSON, into transcript: inout Transcript) {
    let item = event["item"]
    switch item["type"].or(event["type"]).string {
    case "user_message", "UserMessage": say(event["message"].or(item["content"]), by: .user, into: &transcript)
    case "agent_message", "AgentMessage": say(event["message"].or(item["content"]), by: .model, into: &transcript)
    case "task_complete": if !isAnswered { say(event["last_agent_message"], by: .model, into: &transcript) }
    case "turn_aborted": transcript.note("The turn was interrupted.")
    case "thread_rolled_back":
      transcript.note("The user took back the last \(event["num_turns"].int ?? 1) of the turns above.")
    case "error", "stream_error": transcript.note(event["message"].string ?? "A request failed.")
    default: break
    }
  }

  private mutating func say(_ content: JSON, by role: Transcript.Role, into transcript: inout Transcript) {
    say(Said(role: role, text: Message.text(of: content), isEvent: true), with: [], into: &transcript)
  }

  private mutating func say(_ said: Said, with files: [WireEvent], into transcript: inout Transcript) {
    guard !said.text.isEmpty || !files.isEmpty else { return }
    let words = said.text.utf8.filter { !$0.isWhitespace }
    let twin = unpaired.firstIndex {
      $0.role == said.role && $0.isEvent != said.isEvent && $0.text.utf8.filter { !$0.isWhitespace } == words
    }
    if let twin { return unpaired.removeSubrange(twin...twin) }
    unpaired = unpaired.suffix(Self.pairingLimit) + [said]
    isAnswered = said.role == .model
    transcript.addMessage(Message.part(said.text) + files, by: said.role)
  }
}
