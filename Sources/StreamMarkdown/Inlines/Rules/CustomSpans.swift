import MDBytes

extension InlineRule {
  /// The rule for all of a host's spans.
  init(spans: [Dialect.Span]) {
    let readers = spans.filter { !$0.opener.isEmpty }.map(SpanReader.init)
    self.init(triggers: spans.map { $0.opener.prefix(1) }.joined()) { index, text, _ in
      for reader in readers {
        if let finding = reader.finding(at: index, in: &text) { return finding }
      }
      return nil
    }
  }
}

private struct SpanReader: Sendable {
  private static let sizeLimit = 400

  private let span: Dialect.Span
  private let opener: [UInt8]
  private let closer: [UInt8]

  init(_ span: Dialect.Span) {
    self.span = span
    opener = Array(span.opener.utf8)
    closer = Array(span.closer.utf8)
  }

  func finding(at index: Int, in text: inout Lookahead) -> InlineRule.Finding? {
    let start = text.endOfMatch(with: opener, at: index)
    guard start > index, span.form != .prefixed || !text[index - 1].isAlphanumeric else { return nil }
    guard start == index + opener.count else { return text.breaksOff(at: start) ? .undecided : nil }
    switch span.form {
    case .prefixed: return name(from: start, openedAt: index, in: &text)
    case .delimited:
      guard let end = indexOfCloser(from: start, in: &text) else { return waiting(from: start, in: &text) }
      return found(index..<end + closer.count, content: start..<end, in: text.bytes)
    case .tag: return element(from: start, openedAt: index, in: &text)
    }
  }

  private func name(from start: Int, openedAt index: Int, in text: inout Lookahead) -> InlineRule.Finding? {
    var end = start
    while end - start < Self.sizeLimit, Self.mayStandInName(text.scalar(at: end)) {
      end += UTF8.width(text.scalar(at: end))
    }
    if text.breaksOff(at: end) { return .undecided }
    // A full stop or a dash at its end belongs to the sentence.
    let name = text.bytes[start..<end].droppingLast { $0.isAny(of: ".-") }
    return name.isEmpty ? nil : found(index..<name.endIndex, content: name.indices, in: text.bytes)
  }

  private static func mayStandInName(_ scalar: Unicode.Scalar) -> Bool {
    scalar.properties.isIDContinue || scalar == "." || scalar == "-"
  }

  private func element(from start: Int, openedAt index: Int, in text: inout Lookahead) -> InlineRule.Finding? {
    guard text[start].isAny(of: " />") || text.ends(at: start) else { return nil }
    let tagEnd = text.skipping(from: start, limit: Self.sizeLimit) { !$0.isAny(of: "<>\n") }
    guard text[tagEnd] == ">" else { return text[tagEnd] == "<" ? nil : waiting(from: start, in: &text) }
    let attributes = HTMLTag.attributes(in: text.bytes.part(start..<tagEnd))
    let content = tagEnd + 1
    let lone = found(index..<content, content: content..<content, attributes: attributes, in: text.bytes)
    guard text[tagEnd - 1] != "/" else { return lone }
    guard let end = indexOfCloser(from: content, in: &text) else { return waiting(from: content, in: &text) ?? lone }
    guard !(content..<end).contains(where: { text.bytes[$0...].starts(with: opener) }) else { return lone }
    return found(index..<end + closer.count, content: content..<end, attributes: attributes, in: text.bytes)
  }

  /// It is not looked for past a backtick, which may open code.
  private func indexOfCloser(from start: Int, in text: inout Lookahead) -> Int? {
    for index in start..<start + Self.sizeLimit {
      if text.endOfMatch(with: closer, at: index) == index + closer.count { return index }
      if text[index].isAny(of: "\n`") { break }
    }
    return nil
  }

  /// Holds a preview back while a closer may still come.
  private func waiting(from start: Int, in text: inout Lookahead) -> InlineRule.Finding? {
    let end = text.skipping(from: start, limit: Self.sizeLimit) { !$0.isAny(of: "\n`") }
    return text.ends(at: end) && text.ending.isLineOpen ? .undecided : nil
  }

  private func found(_ range: Range<Int>, content: Range<Int>, attributes: [String: String] = [:], in text: Bytes)
    -> InlineRule.Finding
  {
    let custom = Inline.Custom(
      name: span.name, text: String(bytes: text.part(content)), attributes: attributes,
      source: String(bytes: text.part(range)))
    return InlineRule.Finding(.node(.custom(custom)), range)
  }
}
