import MDBytes
import StreamMarkdown
import StreamWire

/// The tags at the start of a reply, and the text within them.
extension ControlSplitter {
  private static let leadingSpaceLimit = 16
  private static let prefixLimit = 12
  /// With one of these right after it, a channel's bare name is no word of the answer.
  private static let firstWords = [
    "We ", "The ", "User ", "I ", "Need ", "They ", "Let's ", "This ", "Okay, ", "First, ",
  ]

  mutating func readOpener(_ text: Bytes) -> Step {
    let spaceCount = text.skipping(from: 0) { $0.isWhitespace }
    if hasSeenTag, spaceCount > 0 { return consume(spaceCount) }
    let start = text.skipping(from: text.starts(with: byteOrderMark) ? byteOrderMark.count : 0) { $0.isWhitespace }
    guard start <= Self.leadingSpaceLimit else { return beginAnswer() }
    let rest = text.part(start...)
    let name = rest.dropFirst().prefix { $0.isAlphanumeric || $0 == "_" }
    let mayHavePrefix = rest.has("<", at: 0) && name.count < Self.prefixLimit
    let prefix = mayHavePrefix && rest.has(":", at: name.endIndex) ? Array(rest[name.startIndex...name.endIndex]) : []
    let first = rest.first
    let candidates = markers.thinkTags.filter { first ?? $0.opener.utf8.first == $0.opener.utf8.first }
      .filter { hasSeenTag || $0.role != .answerAfterReasoning }.map { ($0.role, Spelling(of: $0, prefix: prefix)) }
    let found = candidates.filter { rest.starts(with: $0.1.opener) }
    guard let (role, tag) = found.first else {
      let mayGrow =
        candidates.contains { $0.1.opener.starts(with: rest) } || (mayHavePrefix && name.endIndex == rest.count)
      return mayGrow && !isFlushing ? nil : beginAnswer()
    }
    guard let opens = opens(role, before: rest.part(tag.opener.count...)) ?? (isFlushing ? role != .bareReasoning : nil)
    else { return nil }
    guard opens else {
      doubtfulTag = tag
      return beginAnswer()
    }
    open(found.map { $0.1 }, isReasoning: role == .reasoning || role == .bareReasoning)
    return consume(start + tag.opener.count)
  }

  mutating func open(_ tags: [Spelling], isReasoning: Bool) {
    state = .inside(tags: tags, isReasoning: isReasoning)
    hasSeenTag = true
    tail = UInt64(UInt8.newline)
  }

  mutating func consume(_ count: Int) -> Step {
    consumedCount += count
    return count
  }

  mutating func read(_ text: Bytes, within tags: [Spelling], isReasoning: Bool, into list: inout PartList) -> Step {
    // A model may open its reasoning twice.
    let opener = tags[0].opener + [.newline]
    func mayStand(_ wanted: [UInt8], at index: Int) -> Bool {
      text[index] == wanted[0]
        && (text.part(index...).starts(with: wanted) || (!isFlushing && wanted.starts(with: text[index...])))
    }
    let end = text.indices.first { index in
      if tags.contains(where: { mayStand($0.closer, at: index) }) { return !isQuoted(at: index, in: text) }
      return mayStand(opener, at: index) && byte(1, before: index, in: text) == .newline
    }
    guard end == 0 else {
      emit(text.part(..<(end ?? text.count)), as: isReasoning ? .reasoning : .text, into: &list)
      return end ?? text.count
    }
    if text.starts(with: opener) { return consume(opener.count) }
    guard let tag = tags.first(where: { text.starts(with: $0.closer) }) else { return nil }
    endReasoning(in: &list)
    return consume(tag.closer.count)
  }

  mutating func endReasoning(in list: inout PartList) {
    state = .between
    hasSeenTag = true
    tail = UInt64(UInt8.newline)
    list.apply(.partEnd)
  }

  /// Whether a backtick stands before it that opens a span, and so follows no word or fence.
  private func isQuoted(at index: Int, in text: Bytes) -> Bool {
    byte(1, before: index, in: text) == "`" && byte(2, before: index, in: text).isAny(of: " (")
  }

  /// Whether an opener is one, by what follows it. Nil if that is too short to tell.
  private func opens(_ role: Dialect.ThinkTag.Role, before rest: Bytes) -> Bool? {
    switch role {
    case .bareReasoning:
      if Self.firstWords.contains(where: { rest.starts(with: $0.utf8) }) { return true }
      return Self.firstWords.contains { $0.utf8.starts(with: rest) } ? nil : false
    case .reasoning where !hasSeenTag:
      // In `<thought> is a tag`, it is the subject.
      guard rest.first == .space || rest.isEmpty else { return true }
      return rest.count < 2 ? nil : !rest[1].isLowercase
    default: return true
    }
  }

  private mutating func beginAnswer() -> Step {
    state = .answer
    return 0
  }
}

extension ControlSplitter.Spelling {
  init(of tag: Dialect.ThinkTag, prefix: [UInt8] = []) {
    func spelled(_ text: String) -> [UInt8] {
      var bytes = Array(text.utf8)
      if bytes.has("<", at: 0) { bytes.insert(contentsOf: prefix, at: bytes.has("/", at: 1) ? 2 : 1) }
      return bytes
    }
    self.init(opener: spelled(tag.opener), closer: spelled(tag.closer))
  }
}
