import MDBytes
import MDJSON

/// What Claude Code keeps of a conversation. It is read in the order of the file, since parallel calls fork its chain.
struct ClaudeCodeLog: TranscriptReader {
  private static let bookkeeping = Set(
    words: """
      summary custom-title ai-title file-history-snapshot progress queue-operation last-prompt permission-mode agent-name
      agent-setting tag pr-link
      """)
  /// What the program adds to the user's messages.
  private static let injectedTags = [
    "system-reminder", "local-command-stdout", "local-command-stderr", "local-command-caveat", "command-message",
    "bash-stdout", "bash-stderr", "ide_opened_file", "ide_selection", "task-notification",
  ]

  private var calls = UnnamedCalls()
  private var title: String?
  private var seen: Set<String> = []
  /// The parents of the prompts so far. A second prompt under one of them follows a rewind.
  private var promptParents: Set<String> = []
  /// Whether the whole file is a subagent's. Nil until its first message.
  private var isSubagents: Bool?
  private var isInSidechain = false

  static func recognises(_ record: JSON) -> Bool {
    let isOwn = ["sessionId", "leafUuid", "messageId"].contains { key in record.members.contains { $0.key == key } }
    let isMessage = record["sessionId"].isString && record.members.contains { $0.key == "parentUuid" }
    return isMessage || (isOwn && bookkeeping.contains(record["type"].string ?? ""))
  }

  mutating func read(_ record: JSON, into transcript: inout Transcript) {
    // A conversation that was resumed repeats records.
    guard record["uuid"].string.map({ seen.insert($0).inserted }) != false else { return }
    let type = record["type"].string ?? ""
    guard !Self.bookkeeping.contains(type) else {
      return title = record["customTitle"].or(record["aiTitle"]).string ?? title
    }
    transcript.ensureConversation(title: title, date: record["timestamp"])
    switch type {
    case "user", "assistant": readMessage(in: record, into: &transcript)
    case "attachment":
      let attachment = record["attachment"]
      guard attachment["type"].string == "queued_command" else { return }
      transcript.addMessage(Message.part(Self.typedText(in: Message.text(of: attachment["prompt"]))), by: .user)
    case "system":
      if record["subtype"].string == "compact_boundary" { transcript.note("The conversation was compacted.") }
      if record["subtype"].string == "api_error" { transcript.note("A request failed, and was sent again.") }
    default: transcript.skip(record, ofKind: type)
    }
  }

  private mutating func readMessage(in record: JSON, into transcript: inout Transcript) {
    guard record["isMeta"].bool != true, record["isCompactSummary"].bool != true else { return }
    guard let message = Message(record["message"]) else {
      return transcript.skip(record, ofKind: record["type"].string)
    }
    let isResult = message.content.elements.contains { $0["tool_use_id"].exists }
    let isTyped = message.role == .user && !isResult
    follow(sidechain: record["isSidechain"].bool == true, in: &transcript)
    // What a subagent is asked stands in the call that started it.
    guard !(isTyped && isInSidechain) else { return }
    if record["isApiErrorMessage"].bool == true { return transcript.note(message.text) }
    if isTyped, message.text.hasPrefix("[Request interrupted by user") {
      return transcript.note("The user interrupted.")
    }
    if isTyped, let parent = record["parentUuid"].string, !promptParents.insert(parent).inserted {
      transcript.note("The user took back some of the turns above.")
    }
    message.read(into: &transcript, calls: &calls) { message.role == .user ? Self.typedText(in: $0) : $0 }
  }

  private mutating func follow(sidechain isSidechain: Bool, in transcript: inout Transcript) {
    isSubagents = isSubagents ?? isSidechain
    guard isSubagents == false, isSidechain != isInSidechain else { return }
    isInSidechain = isSidechain
    transcript.add(.subagent(call: isSidechain ? "subagent" : nil))
  }

  /// Injected elements stand before or after what was typed. Among the user's words, a tag is theirs.
  private static func typedText(in text: String) -> String {
    var rest = text[...]
    var typed = ""
    while let element = firstElement(in: rest.drop(while: \.isWhitespace)) {
      if element.name == "bash-input" { typed += "! " }
      if !injectedTags.contains(element.name) { typed += element.content + " " }
      rest = element.rest
    }
    let reminder = rest.hasSuffix("</system-reminder>") ? rest.firstRange(of: "\n<system-reminder>") : nil
    return typed + rest[..<(reminder?.lowerBound ?? rest.endIndex)].drop { $0.isNewline }
  }

  private static func firstElement(in text: Substring) -> (name: String, content: Substring, rest: Substring)? {
    guard text.hasPrefix("<") else { return nil }
    let names = injectedTags + ["command-name", "command-args", "bash-input"]
    guard let name = names.first(where: { text.hasPrefix("<\($0)>") }), let closer = text.firstRange(of: "</\(name)>")
    else { return nil }
    return (name, text[..<closer.lowerBound].dropFirst(name.count + 2), text[closer.upperBound...])
  }
}
