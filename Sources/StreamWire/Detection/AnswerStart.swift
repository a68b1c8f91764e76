import MDBytes
import MDJSON

/// Tells a model's own JSON from a server's body before either has ended, by the members of the first object so far.
///
/// It looks at fixed places in the bytes, so that how they arrive does not matter.
struct AnswerStart: Sendable {
  /// Only servers write these.
  private static let serverKeys = Set(
    words: """
      subtype jsonrpc session_id sessionID thread_id task_id invocationId usageMetadata promptFeedback total_cost_usd
      is_error generation_settings id_slot prompt_token_count inputTextTokenCount system_fingerprint __error__
      """)
  /// A server's payload lies under one of these, and has one of the inner keys.
  private static let payloadKeys = Set(
    words: """
      choices candidates content message messages response result results output outputs steps error errors delta
      item part params token details
      """)
  private static let innerKeys = Set(
    words: """
      type role index message delta content parts choices response kind task artifact outputText lc generated_tokens
      """)
  /// A string under one of these may be a server's text, with the keys that tell still to come.
  private static let textKeys = Set(words: "response content generation generated_text result message detail error")
  /// These say nothing.
  private static let envelopeKeys = Set(
    words: """
      id type object event model created created_at role status code success done usage provider citations
      search_results index stop service_tier prompt_filter_results request_id requestId finish_reason modelVersion
      responseId timings seq version kind metrics stats stopReason timestamp threadId runId contextId
      """)
  /// A gateway may put a short member of its own first.
  private static let foreignSizeLimit = 96
  /// An object on one line may be the first of a stream. Up to this size, it looks at each line's end.
  private static let lineLimit = 1024
  /// What no reader knows by this size is an answer. Servers seldom print a body on several lines.
  private static let sizeLimits = (lines: 16 << 10, oneLine: 64 << 10)

  private var size = 0
  private var hasLines = false
  private var isRuledOut = false

  /// - Parameter start: Where the object starts in `bytes`, which holds all the input so far.
  mutating func showsAnswer(in bytes: [UInt8], from start: Int) -> Bool {
    while start + size < bytes.count, !isRuledOut {
      let isLineEnd = bytes[start + size] == .newline
      size += 1
      if isLineEnd { hasLines = true }
      let isRoundSize = size.nonzeroBitCount == 1
      let isCheckpoint = size < Self.lineLimit ? hasLines && (isLineEnd || isRoundSize) : isRoundSize
      if isCheckpoint, isAnswer(Array(bytes[start..<start + size])) { return true }
    }
    return false
  }

  private mutating func isAnswer(_ prefix: [UInt8]) -> Bool {
    let isClosed = (try? JSON(parsing: prefix)) != nil
    guard !isClosed, let object = try? JSON(parsing: prefix, closingAtEnd: true), !WireFormat.isKnownBody(object) else {
      isRuledOut = true
      return false
    }
    if size >= (hasLines ? Self.sizeLimits.lines : Self.sizeLimits.oneLine) { return true }
    let members = object.members
    guard !members.contains(where: mayBeServers) else { return false }
    let foreign = members.filter { !Self.envelopeKeys.contains($0.key) && !Self.isText($0) }
    return foreign.count > 1 || foreign.contains { $0.value.range.count > Self.foreignSizeLimit }
  }

  private static func isText(_ member: (key: String, value: JSON)) -> Bool {
    member.value.isString && textKeys.contains(member.key)
  }

  private func mayBeServers(_ member: (key: String, value: JSON)) -> Bool {
    let namesEvent = !hasLines && ["type", "event"].contains(member.key)
    guard !namesEvent, !Self.serverKeys.contains(member.key) else { return true }
    guard Self.payloadKeys.contains(member.key) else { return false }
    let inner = member.value[0].or(member.value)
    let isOpen = (inner.isObject || inner.isArray) && inner.range.upperBound == size
    return isOpen || inner.members.contains { Self.innerKeys.contains($0.key) }
  }
}
