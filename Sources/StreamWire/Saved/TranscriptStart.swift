import MDBytes
import MDJSON

/// Tells from the start of an input whether it holds saved conversations. It looks at fixed places in the bytes, so that
/// how they arrive does not matter.
package struct TranscriptStart: Sendable {
  package enum Verdict: Sendable {
    case saved(TranscriptDecoder)
    case other
  }

  /// What a first record may have before the member that tells its kind.
  private static let leadingKeys = Set(
    words: """
      type id uuid title name summary model system version timestamp created_at updated_at create_time update_time account
      conversation_id current_node default_model_slug role from content parts value message messages conversations
      conversation contents mapping chat_messages branches custom_id recordId response result request modelInput error
      payload parentUuid userType cwd sessionId messageId operation tools metadata
      """)
  /// A first record that has told nothing by this size is of no known kind.
  private static let sizeLimits = (atHand: 4 << 20, arriving: 16 << 10)
  private static let lineLimit = 1024

  /// All the input so far, as it came.
  package private(set) var held: [UInt8] = []
  private let isAtHand: Bool
  private let takesResponses: Bool
  private var encoding = TextEncoding()
  private var text: [UInt8] = []
  private var extent = JSONExtent()
  private var size = 0

  /// - Parameter isAtHand: Whether all the input is there, so that nobody waits while more of it is looked at.
  package init(isAtHand: Bool, takesResponses: Bool = false) {
    self.isAtHand = isAtHand
    self.takesResponses = takesResponses
  }

  /// Nil while it needs more.
  package mutating func read(_ bytes: some Collection<UInt8>, isLast: Bool) -> Verdict? {
    held += bytes
    text += encoding.convert(bytes, isLast: isLast)
    let outer = text.skipping(from: 0) { $0.isWhitespace }
    let start = text.has("[", at: outer) ? text.skipping(from: outer + 1) { $0.isWhitespace } : outer
    guard start < text.count else { return isLast || text.count > Self.lineLimit ? .other : nil }
    guard text[start] == "{" else { return .other }
    while start + size < text.count {
      size += 1
      let end = start + size
      let isWhole = extent.end(in: text[..<end], from: end - 1) != nil
      guard !extent.isBroken else { return .other }
      let isCheckpoint = size.nonzeroBitCount == 1 || (size < Self.lineLimit && text[end - 1] == .newline)
      if isWhole || isCheckpoint, let verdict = judge(text[start..<end], isWhole: isWhole) { return verdict }
    }
    return isLast ? judge(text[start...], isWhole: true) : nil
  }

  private func judge(_ prefix: ArraySlice<UInt8>, isWhole: Bool) -> Verdict? {
    guard let record = try? JSON(parsing: Array(prefix), closingAtEnd: true) else { return .other }
    let isAtLimit = size >= (isAtHand ? Self.sizeLimits.atHand : Self.sizeLimits.arriving)
    let isHopeless = !isAtHand && Self.isForeign(record)
    // Keys that come later may show it to be a response.
    guard isWhole || isAtLimit || isHopeless else { return nil }
    return TranscriptDecoder(startingWith: record, takesResponses: takesResponses).map(Verdict.saved) ?? .other
  }

  /// A model's own JSON must not be kept from its reader.
  private static func isForeign(_ record: JSON) -> Bool {
    let foreign = record.members.filter { !leadingKeys.contains($0.key) && $0.value.range.count > 5 }
    return foreign.count > 2 || foreign.contains { $0.value.range.count > 96 }
  }
}
