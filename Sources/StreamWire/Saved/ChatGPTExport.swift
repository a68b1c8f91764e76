import MDBytes
import MDJSON

/// ChatGPT's `conversations.json`. Of each tree of edits and regenerations, the branch that was on show is read.
struct ChatGPTExport: TranscriptReader {
  private static let unseenKinds = Set(words: "user_editable_context model_editable_context reasoning_recap")

  private var calls = UnnamedCalls()

  static func recognises(_ record: JSON) -> Bool {
    guard let node = record["mapping"].members.first?.value else {
      return record["mapping"].isObject && record["create_time"].exists
    }
    return node["children"].isArray && node.members.contains { $0.key == "message" }
      || node["message"]["author"].isObject
  }

  mutating func read(_ record: JSON, into transcript: inout Transcript) {
    guard record["mapping"].isObject else { return transcript.skip(record, ofKind: "conversation") }
    transcript.startConversation(title: record["title"].string, date: record["create_time"])
    let members = record["mapping"].members
    let nodes = Dictionary(members.map { ($0.key, $0.value) }) { first, _ in first }
    let current = record["current_node"].string.flatMap { nodes[$0] == nil ? nil : $0 }
    let leaf = current ?? members.last { !$0.value["children"][0].exists }?.key
    for node in Transcript.branch(to: leaf, among: nodes, parent: { $0["parent"] }) {
      read(message: node["message"], into: &transcript)
    }
  }

  private mutating func read(message: JSON, into transcript: inout Transcript) {
    let content = message["content"]
    let kind = content["content_type"].string ?? ""
    let role = message["author"]["role"].string
    let isHidden = message["metadata"]["is_visually_hidden_from_conversation"].bool == true
    guard message.exists, !isHidden, !Self.unseenKinds.contains(kind), role != "system" else { return }
    if role == "user" { return transcript.addMessage(Self.parts(of: content) + Self.files(of: message), by: .user) }
    if let role, role != "assistant", role != "tool" {
      return transcript.addMessage(Self.parts(of: content), by: .other(role))
    }
    guard transcript.wantsAnswers else { return transcript.add(.partEnd) }
    let text = content["text"].or(content["result"]).or(content["content"]).string
    let recipient = message["recipient"].string ?? "all"
    if role == "tool" {
      transcript.add(
        .toolResult(
          id: calls.answer(), output: text ?? Message.text(of: content["parts"]), isError: kind == "system_error"))
      transcript.addMessage(
        Self.parts(of: content).filter { if case .attachment = $0 { true } else { false } }, by: .model)
    } else if recipient != "all" {
      transcript.addMessage(
        Message.call(id: calls.start(), name: recipient, arguments: text ?? Message.text(of: content["parts"])),
        by: .model)
    } else if kind == "thoughts" {
      let thoughts = content["thoughts"].elements.compactMap { $0["content"].string }
      transcript.addMessage(Message.part(thoughts.joined(separator: "\n\n"), isReasoning: true), by: .model)
    } else if content["parts"].isArray || text != nil {
      transcript.addMessage(
        Self.parts(of: content) + Message.part(kind == "code" ? text.map(Self.fenced) : text), by: .model)
    } else {
      transcript.skip(content, ofKind: kind)
    }
  }

  private static func parts(of content: JSON) -> [WireEvent] {
    content["parts"].elements.flatMap { part in
      if let text = part.string ?? part["text"].string { return Message.part(text) }
      return part["content_type"].string == "image_asset_pointer" ? [Message.file(named: nil, mediaType: "image")] : []
    }
  }

  /// Pictures are among the parts already.
  private static func files(of message: JSON) -> [WireEvent] {
    let files = message["metadata"]["attachments"].elements.filter {
      $0["mime_type"].string?.hasPrefix("image") != true
    }
    return files.map { Message.file(named: $0["name"].string) }
  }

  private static func fenced(_ code: String) -> String {
    let fence = String(repeating: "`", count: max(3, code.longestRunOfBackticks + 1))
    return "\(fence)\n\(code)\n\(fence)"
  }
}
