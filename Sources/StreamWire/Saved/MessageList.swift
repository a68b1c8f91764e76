import MDBytes
import MDJSON

/// `messages` in an object, in an array or one to a line, and the results of a batch.
struct MessageList: TranscriptReader {
  /// What is read beside the messages, or describes the request.
  private static let knownKeys = Set(
    words: "messages conversations conversation contents title name system tools functions response_format metadata")

  private var calls = UnnamedCalls()
  private var items = ResponseItems()

  static func recognises(_ record: JSON) -> Bool {
    if record["custom_id"].or(record["recordId"]).exists, BatchRow(record) != nil { return true }
    guard !WireFormat.isKnownBody(record) else { return false }
    if let first = Message(messages(in: record)[0]) {
      return first.hasKnownRole && (first.content.exists || first.role == .model)
    }
    guard record["role"].isString || record["from"].isString, let message = Message(record) else { return false }
    // Agents stream events that have a role too.
    return message.isOpening && message.content.exists && !(record["type"].exists && record["timestamp"].exists)
  }

  mutating func read(_ record: JSON, into transcript: inout Transcript) {
    if record["custom_id"].or(record["recordId"]).exists, let row = BatchRow(record) {
      return read(row, in: record, into: &transcript)
    }
    let list = Self.messages(in: record)
    guard list.isArray else { return read(message: record, into: &transcript) }
    transcript.startConversation(
      title: record["title"].or(record["name"]).string, date: record["created_at"].or(record["created"]))
    transcript.addMessage(Message.part(Message.text(of: record["system"])), by: .other("system"))
    for message in list.elements { read(message: message, into: &transcript) }
    // Beside such a text, the messages are only the prompt.
    let answered = record.members.first { TextKeys.usual.contains($0.key) && $0.value.exists }
    for (key, value) in record.members where key != answered?.key && !Self.knownKeys.contains(key) {
      transcript.skip(value, ofKind: key)
    }
    guard let answer = answered?.value else { return }
    if answer.isString { return transcript.addMessage(Message.part(answer.string), by: .model) }
    if WireFormat.isKnownBody(answer) {
      transcript.add(response: answer)
    } else {
      read(message: answer, into: &transcript)
    }
  }

  private static func messages(in record: JSON) -> JSON {
    record["messages"].or(record["conversations"]).or(record["conversation"]).or(record["contents"])
  }

  private mutating func read(message json: JSON, into transcript: inout Transcript) {
    guard !items.read(json, into: &transcript) else { return }
    let isSpoken = json["role"].or(json["from"]).isString
    guard let message = Message(json), isSpoken || message.hasKnownRole else {
      return transcript.skip(json, ofKind: json["type"].string)
    }
    message.read(into: &transcript, calls: &calls)
  }

  private mutating func read(_ row: BatchRow, in record: JSON, into transcript: inout Transcript) {
    transcript.startConversation(title: record["custom_id"].or(record["recordId"]).text)
    for message in Self.messages(in: record["request"].or(record["modelInput"])).elements {
      read(message: message, into: &transcript)
    }
    if row.body.exists { transcript.add(response: row.body) }
    guard !row.body.exists || row.hasErrorStatus else { return }
    let failure =
      row.failure.map { Failure(.server, message: $0) }
      ?? Failure(.unknownFormat, message: "a result holds no known response")
    transcript.add(.failure(failure))
  }
}

/// A provider's whole responses, one after another. Each is a turn.
struct ResponseList: TranscriptReader {
  static func recognises(_ record: JSON) -> Bool {
    let isWhole =
      record["choices"][0]["message"].exists || record["stop_reason"].isString || record["object"].string == "response"
    return isWhole && WireFormat.isKnownBody(record)
  }

  func read(_ record: JSON, into transcript: inout Transcript) {
    transcript.ensureConversation(date: record["created"].or(record["created_at"]))
    if WireFormat.isKnownEvent(record) {
      transcript.add(response: record)
    } else {
      transcript.skip(record, ofKind: record["type"].string)
    }
  }
}

/// The items of OpenAI's Responses that are no messages.
struct ResponseItems: Sendable {
  private var calls = UnnamedCalls()

  /// Returns false for anything else.
  mutating func read(_ item: JSON, into transcript: inout Transcript) -> Bool {
    let type = item["type"].string ?? ""
    if type == "reasoning" {
      let thoughts = (Array(item["summary"].elements) + item["content"].elements).compactMap { $0["text"].string }
      transcript.addMessage(Message.part(thoughts.joined(separator: "\n\n"), isReasoning: true), by: .model)
    } else if type.hasSuffix("_call_output") {
      transcript.add(Self.result(item["output"], ofCall: item["call_id"].string ?? calls.answer()))
    } else if type.hasSuffix("_call") {
      let id = item["call_id"].string ?? calls.start()
      let arguments = item["arguments"].or(item["input"]).or(item["action"]).text
      transcript.addMessage(
        Message.call(id: id, name: item["name"].string ?? String(type.dropLast(5)), arguments: arguments), by: .model)
      // What the provider has run has no item for its result.
      if !item["call_id"].exists {
        transcript.add(.toolResult(id: calls.answer(), output: "", isError: item["status"].string == "failed"))
      }
    } else {
      return false
    }
    return true
  }

  /// Codex puts a command's status beside its output, as JSON or in lines above it.
  private static func result(_ output: JSON, ofCall id: String) -> WireEvent {
    let text = output["content"].string ?? Message.text(of: output)
    if let wrapped = try? JSON(parsing: Array(text.utf8)), let status = wrapped["metadata"]["exit_code"].int {
      return .toolResult(id: id, output: wrapped["output"].string ?? "", isError: status != 0)
    }
    let lines = text.split(separator: "\n", maxSplits: 8, omittingEmptySubsequences: false)
    let head = lines.prefix { $0 != "Output:" }
    let status = head.first { $0.hasPrefix("Exit code: ") || $0.hasPrefix("Process exited with code ") }
    guard let status, head.count < lines.count else {
      return .toolResult(id: id, output: text, isError: output["success"].bool == false)
    }
    return .toolResult(
      id: id, output: lines.dropFirst(head.count + 1).joined(separator: "\n"), isError: !status.hasSuffix(" 0"))
  }
}
