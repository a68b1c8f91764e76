import MDJSON

/// A LangChain message, as Python or JavaScript serialises it.
struct LangChainMessage {
  enum Role { case model, tool, person, unknown }

  let json: JSON
  private let type: String

  init(_ serialised: JSON) {
    json = serialised["kwargs"].or(serialised)
    let className = serialised["lc"].exists ? Array(serialised["id"].elements).last : nil
    type = (className ?? json["type"].or(json["role"])).string?.folded ?? ""
  }

  var id: String { json["id"].string ?? (isChunk ? "" : json["content"].source) }
  var role: Role {
    if type.hasPrefix("ai") || type == "assistant" { return .model }
    if type.hasPrefix("tool") { return .tool }
    return ["human", "user", "system", "remove"].contains { type.hasPrefix($0) } ? .person : .unknown
  }
  /// That of an event that holds only this message.
  var verdict: Verdict { role == .model ? .text : role == .unknown ? .unknown : .other }
  var isChunk: Bool { role == .model && (type.hasSuffix("chunk") || json["tool_call_chunks"].exists) }
  var hasContent: Bool { (pieces(in: .text) + pieces(in: .reasoning)).contains { !$0.range.isEmpty } }

  func pieces(in channel: Channel) -> [JSON] {
    let blocks = json["content"].isArray ? Array(json["content"].elements) : [json["content"]]
    let pieces =
      switch channel {
      case .text: blocks.map { $0["text"].or($0) }
      case .reasoning:
        [json["additional_kwargs"]["reasoning_content"]] + blocks.map { $0["thinking"].or($0["reasoning"]) }
      }
    return pieces.filter { $0.isString }
  }
}
