import MDJSON

/// Claude's `conversations.json`.
struct ClaudeExport: TranscriptReader {
  private var calls = UnnamedCalls()

  static func recognises(_ record: JSON) -> Bool { record["chat_messages"].isArray && record["uuid"].isString }

  mutating func read(_ record: JSON, into transcript: inout Transcript) {
    guard record["chat_messages"].isArray else { return transcript.skip(record, ofKind: "conversation") }
    transcript.startConversation(title: record["name"].string, date: record["created_at"])
    let all = Array(record["chat_messages"].elements)
    let byID = Dictionary(all.map { ($0["uuid"].string ?? "", $0) }) { first, _ in first }
    let branch = Transcript.branch(to: record["current_leaf_message_uuid"].string, among: byID) {
      $0["parent_message_uuid"]
    }
    let isTree = !branch.isEmpty && all.contains { $0["parent_message_uuid"].exists }
    for json in isTree ? branch : all { read(message: json, into: &transcript) }
  }

  private mutating func read(message json: JSON, into transcript: inout Transcript) {
    guard let message = Message(json) else { return transcript.skip(json, ofKind: "message") }
    guard transcript.wantsAnswers || message.role == .user else { return transcript.add(.partEnd) }
    let names = (Array(json["attachments"].elements) + json["files"].elements).map { $0["file_name"].string }
    let files = names.map { Message.file(named: $0) }
    let hasBlocks = message.content.elements.contains { $0["type"].string != "text" || !$0["text"].range.isEmpty }
    guard hasBlocks else { return transcript.addMessage(Message.part(json["text"].string) + files, by: message.role) }
    message.read(into: &transcript, calls: &calls)
    for file in files { transcript.add(file, by: message.role) }
  }
}
