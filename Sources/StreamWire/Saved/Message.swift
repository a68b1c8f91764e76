import MDBytes
import MDJSON

/// A message in any of the shapes that APIs and datasets have.
package struct Message {
  private static let userRoles = Set(words: "user human")
  private static let modelRoles = Set(words: "assistant model ai bot chatbot gpt")
  private static let toolRoles = Set(words: "tool function ipython")
  private static let setupRoles = Set(words: "system developer")
  private static let unseenBlocks = Set(words: "redacted_thinking step-start token_budget")

  private let json: JSON
  /// In lower case.
  package let roleName: String

  /// Nil if nothing says who speaks.
  package init?(_ json: JSON) {
    let role = json["role"].or(json["from"]).or(json["sender"]).or(json["type"])
    guard let name = role.string?.lowercased() else { return nil }
    self.json = json
    roleName = name
  }

  package var hasKnownRole: Bool {
    [Self.userRoles, Self.modelRoles, Self.toolRoles, Self.setupRoles].contains { $0.contains(roleName) }
  }
  /// Whether it is one that a conversation can start with, and a response cannot.
  var isOpening: Bool { Self.userRoles.contains(roleName) || Self.setupRoles.contains(roleName) }

  package var role: Transcript.Role {
    if Self.userRoles.contains(roleName) { return .user }
    return Self.modelRoles.contains(roleName) ? .model : .other(roleName)
  }

  var content: JSON { json["content"].or(json["parts"]).or(json["value"]).or(json["data"]["content"]) }

  /// Its words, without reasoning or calls.
  package var text: String { Self.text(of: content, separator: "") }

  static func text(of content: JSON, separator: String = "\n") -> String {
    content.string ?? content.elements.compactMap { $0.string ?? $0["text"].string }.joined(separator: separator)
  }

  /// A whole text, as a part of its own.
  static func part(_ text: String?, isReasoning: Bool = false) -> [WireEvent] {
    guard let text, !text.utf8.allSatisfy({ $0.isWhitespace }) else { return [] }
    return [isReasoning ? .reasoning(text) : .text(text), .partEnd]
  }

  /// A call that has been run, whether or not the file has its result.
  static func call(id: String, name: String?, arguments: String?) -> [WireEvent] {
    [.toolCall(id: id, name: name ?? "tool"), .toolRunning(id: id), .toolArgumentsEnd(id: id, json: arguments)]
  }

  /// Only its name is kept, since its bytes may be most of the file.
  static func file(named name: String?, mediaType: String? = nil) -> WireEvent {
    .attachment(Attachment(address: nil, mediaType: mediaType, name: name))
  }

  /// - Parameters:
  ///   - calls: The ids that were given to calls which have none, and that have had no result.
  ///   - clean: Takes out of a text what the speaker did not write.
  func read(into transcript: inout Transcript, calls: inout UnnamedCalls, clean: (String) -> String = { $0 }) {
    if Self.toolRoles.contains(roleName), !content.elements.contains(where: { $0["toolCallId"].exists }) {
      let id = json["tool_call_id"].string ?? calls.answer()
      return transcript.add(
        .toolResult(id: id, output: Self.output(in: content), isError: json["status"].string == "error"))
    }
    var events = Self.part(
      json["reasoning_content"].or(json["reasoning"]).or(json["thinking"]).string, isReasoning: true)
    events += Self.part(content.string.map(clean)) + Self.part(json["refusal"].string)
    if content.isObject { events.append(.jsonAnswer(content.source)) }
    for block in content.elements { events += self.events(of: block, in: &transcript, calls: &calls, clean: clean) }
    for call in Array(json["tool_calls"].elements) + [json["function_call"]] where call.exists {
      let function = call["function"].or(call)
      let arguments = function["arguments"].or(function["args"]).text
      events += Self.call(id: call["id"].string ?? calls.start(), name: function["name"].string, arguments: arguments)
    }
    guard role != .model else {
      return transcript.addMessage(Self.joiningCitedText(in: events, of: content), by: .model)
    }
    // Results come back in the user's name, and belong to the model's calls.
    transcript.addMessage(events.filter(\.isResult), by: .model)
    transcript.addMessage(events.filter { !$0.isResult }, by: role)
  }

  private func events(
    of block: JSON, in transcript: inout Transcript, calls: inout UnnamedCalls, clean: (String) -> String
  ) -> [WireEvent] {
    let type = block["type"].string ?? ""
    let call = block["functionCall"].or(block["toolUse"]).or(
      type.hasSuffix("tool_use") || type == "tool-call" ? block : .missing)
    let result = block["functionResponse"].or(block["toolResult"]).or(
      type.hasSuffix("tool_result") || type == "tool-result" ? block : .missing)
    if call.exists {
      let id = call["id"].or(call["toolUseId"]).or(call["toolCallId"]).string ?? calls.start()
      return Self.call(
        id: id, name: call["name"].or(call["toolName"]).string, arguments: call["input"].or(call["args"]).text)
    }
    if result.exists {
      let id =
        result["tool_use_id"].or(result["toolUseId"]).or(result["toolCallId"]).or(result["id"]).string ?? calls.answer()
      let output = Self.output(in: result["content"].or(result["response"]).or(result["output"]))
      return [.toolResult(id: id, output: output, isError: result["is_error"].bool == true)]
    }
    let isThought = type == "thinking" || type == "reasoning" || block["thought"].bool == true
    if isThought { return Self.part(block["thinking"].or(block["text"]).string, isReasoning: true) }
    if let text = block.string ?? block["text"].or(block["refusal"]).string { return Self.part(clean(text)) }
    let media = block["source"]["media_type"].or(block["inlineData"]["mimeType"]).or(block["mediaType"]).string
    let name = block["title"].or(block["filename"]).or(block["file"]["filename"]).string
    if type.contains("image") { return [Self.file(named: name, mediaType: media ?? "image")] }
    if media != nil || ["file", "document", "audio"].contains(where: type.contains) {
      return [Self.file(named: name, mediaType: media)]
    }
    if !Self.unseenBlocks.contains(type) { transcript.skip(block, ofKind: block["type"].string) }
    return []
  }

  private static func output(in content: JSON) -> String {
    let text = text(of: content)
    return text.isEmpty && content.isObject ? content.source : text
  }

  /// Citations cut a sentence into several blocks.
  private static func joiningCitedText(in events: [WireEvent], of content: JSON) -> [WireEvent] {
    guard content.elements.contains(where: { $0["citations"][0].exists }) else { return events }
    return events.indices.filter { index in
      guard events[index] == .partEnd, case .text = events.dropFirst(index + 1).first else { return true }
      return false
    }.map { events[$0] }
  }
}

/// Pairs calls and results that have no ids, in their order.
struct UnnamedCalls: Sendable {
  private var counts = (calls: 0, results: 0)

  mutating func start() -> String {
    counts.calls += 1
    return "call \(counts.calls)"
  }

  mutating func answer() -> String {
    counts.results = min(counts.calls, counts.results + 1)
    return "call \(counts.results)"
  }
}

extension WireEvent {
  fileprivate var isResult: Bool {
    if case .toolResult = self { true } else { false }
  }
}
