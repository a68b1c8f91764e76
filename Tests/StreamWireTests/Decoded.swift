import StreamWire

/// What a decoder makes of an input.
struct Decoded {
  let events: [WireEvent]

  init(_ input: String, format: WireFormat = .auto, streamsJSONAnswers: Bool = false) {
    var decoder = WireDecoder(format: format, streamsJSONAnswers: streamsJSONAnswers)
    events = decoder.decode(input.utf8) + decoder.finish()
  }

  /// Each piece of JSON is an event of its own.
  init(events json: [String]) {
    self.init(json.map { "data: \($0)\n\n" }.joined())
  }

  /// Its texts, and the names of its calls in brackets, without what was withdrawn.
  var parts: [String] {
    var parts = [""]
    for event in events {
      switch event {
      case .text(let text), .jsonAnswer(let text): parts[parts.count - 1] += text
      case .toolCall(_, let name): parts += ["[\(name)]", ""]
      case .partEnd, .turnEnd: if parts.last != "" { parts.append("") }
      case .textReset: if let last = parts.lastIndex(where: { !$0.isEmpty }) { parts[last] = "" }
      case .stepReset: parts = [""]
      default: break
      }
    }
    return parts.filter { !$0.isEmpty }
  }

  var failures: [WireEvent.Failure] {
    events.compactMap { if case .failure(let failure) = $0 { failure } else { nil } }
  }
  var warnings: [String] { events.compactMap { if case .warning(let text) = $0 { text } else { nil } } }
}
