import MDBytes

extension LineRule {
  /// When a template has written the opening tag, the text holds only the closer. That ends a block, and is not shown.
  static let loneThinkCloser = LineRule(name: .thinkTags, stage: .written, triggers: [.byte("<[")]) { line, context in
    guard !context.memory.hasSeenThinkTag, line.text.contains(anyOf: "<") || line.text.contains(text: "[/") else {
      return
    }
    let text = line.text[context.prefix.textStart...]
    guard let (tag, isCloser) = context.firstThinkTag(in: text) else { return }
    context.memory.hasSeenThinkTag = true
    let before = text[..<tag.lowerBound]
    let after = text[tag.upperBound...].drop { $0.isSpaceOrTab }
    // An answer that talks about the tag has it among words, or in code or quotes.
    let startsLine = before.isEmpty && context.prefix.opened.isEmpty && after.first?.isLowercase != true
    let endsSentence = before.last.map { $0.isAny(of: ".!?)") || $0 >= 0x80 } ?? false
    guard isCloser, startsLine || endsSentence, before.count(where: { $0 == "`" }).isMultiple(of: 2) else { return }
    var lines = line.split(upTo: tag.lowerBound, from: after.startIndex, prefix: [])
    lines.insert(SourceLine(place: Place(offset: lines[0].place.end, end: lines[0].place.end)), at: 1)
    context.verdict = .replace(lines)
  } waits: { line, prefix, context in
    let text = line[prefix.first...]
    guard !context.memory.hasSeenThinkTag, text.first?.isAny(of: "<[") == true else { return false }
    return context.dialect.thinkTags.contains { $0.closer.utf8.starts(with: text) }
  }
}

extension LineRules {
  fileprivate func firstThinkTag(in text: ArraySlice<UInt8>) -> (range: Range<Int>, isCloser: Bool)? {
    for index in text.indices.dropLast() where text[index].isAny(of: "<[") {
      let next = text[index + 1]
      guard next.isLetter || next.isAny(of: "/|") || next >= 0x80 else { continue }
      for tag in dialect.thinkTags where tag.role == .reasoning {
        if text[index...].starts(with: tag.opener.utf8) { return (index..<index + tag.opener.utf8.count, false) }
        if text[index...].starts(with: tag.closer.utf8) { return (index..<index + tag.closer.utf8.count, true) }
      }
    }
    return nil
  }
}
