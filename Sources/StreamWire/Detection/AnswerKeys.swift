import MDBytes

/// Tells a model's own JSON from a server's body before either has ended, by the keys of the first object.
struct AnswerKeys: Sendable {
  /// With one of these, it may be a server's whatever else it has.
  private static let payloadKeys = Set(
    words: """
      choices candidates content message messages response result output steps error errors detail object event delta
      data text token body payload params method promptFeedback usageMetadata generated_text answer item part
      session_id sessionID thread_id task_id subtype jsonrpc details total_cost_usd is_error stats
      """)
  /// These say nothing.
  private static let envelopeKeys = Set(
    words: """
      id type model created created_at role status code success done usage provider citations search_results index stop
      system_fingerprint service_tier prompt_filter_results request_id requestId finish_reason modelVersion responseId
      timings seq version kind metrics stopReason timestamp threadId runId contextId
      """)
  /// A gateway may put a short member of its own first.
  private static let foreignSizeLimit = 96
  /// An object on one line may be the first of a stream.
  private static let lineLimit = 1024

  private var index = 0
  private var depth = 0
  private var stringStart: Int?
  private var expectsKey = false
  private var isInForeignMember = false
  private var foreignCount = 0
  private var foreignSize = 0
  private var hasLines = false
  private var isRuledOut = false

  /// - Parameter start: Where the object starts in `bytes`, which holds all the input so far.
  mutating func showAnswer(in bytes: [UInt8], from start: Int) -> Bool {
    index = max(index, start)
    while index < bytes.count, !isRuledOut {
      read(bytes)
      let isForeign = foreignCount > 1 || foreignSize > Self.foreignSizeLimit
      if isForeign, !isRuledOut, hasLines || index - start > Self.lineLimit { return true }
    }
    return false
  }

  private mutating func read(_ bytes: [UInt8]) {
    let byte = bytes[index]
    defer { index += 1 }
    if isInForeignMember { foreignSize += 1 }
    if let start = stringStart {
      if byte == "\\" { index += 1 }
      guard byte == "\"" else { return }
      stringStart = nil
      if expectsKey { note(key: String(bytes: bytes[start..<index])) }
      return
    }
    switch byte {
    case "\"": stringStart = index + 1
    case "\n": hasLines = true
    case "{", "[":
      depth += 1
      expectsKey = depth == 1
    case "}", "]":
      depth -= 1
      isRuledOut = depth == 0
    case ",": expectsKey = depth == 1
    default: break
    }
  }

  private mutating func note(key: String) {
    expectsKey = false
    isRuledOut = Self.payloadKeys.contains(key)
    isInForeignMember = !Self.envelopeKeys.contains(key)
    if isInForeignMember { foreignCount += 1 }
  }
}
