import MDBytes

extension InlineRule {
  private static let tagDepthLimit = 8

  static let tags = InlineRule(name: .tags, triggers: "<") { index, text, scanner in
    // `<xs:element>` and `<host:port>` are tags to a reader.
    let link = autolink(at: index, in: &text) { $0.contains(text: "://") || $0.contains(anyOf: "@") }
    if let link { return link }
    let literal = Finding(.literal, index..<index + 1)
    guard let tag = Tag(at: index, in: &text) else { return literal }
    let range = index..<tag.end + 1
    guard text[tag.end] == ">" else {
      let mayBecomeBreak = tag.span == nil && text.ends(at: tag.end) && text.ending.isLineOpen
      return mayBecomeBreak ? .undecided : literal
    }
    guard let span = tag.span else { return lineBreak(range, in: &text) }
    // In `<strong> is not only bold`, the tag is the subject.
    if !tag.isCloser, tag.mayBeMentioned {
      if text.breaksOff(at: range.upperBound) { return .undecided }
      if text[range.upperBound].isAny(of: " ,.;:)\n") { return literal }
    }
    let open = scanner.stack.tags
    let works = tag.isCloser ? open.contains { $0.span == span } : open.count < tagDepthLimit
    return works ? .tag(span, range, isCloser: tag.isCloser) : literal
  }

  /// At the end of a line, the tag and the newline are one break.
  private static func lineBreak(_ tag: Range<Int>, in text: inout Lookahead) -> Finding {
    let lineEnd = text.skipping(from: tag.upperBound, limit: 8) { $0 == .space }
    guard !text.ends(at: lineEnd), text[lineEnd] == .newline else { return Finding(.inline(.lineBreak), tag) }
    return Finding(.node(.lineBreak), tag.lowerBound..<lineEnd + 1)
  }
}

/// A tag that works, up to where its `>` belongs. Each but `br` needs its closing tag.
private struct Tag {
  private static let spans: [String: Span?] = [
    "br": nil, "sub": .subscript, "sup": .superscript, "kbd": .keyboard, "b": .strong, "i": .emphasis,
    "strong": .strong, "em": .emphasis, "del": .strikethrough,
  ]

  /// Nil for `br`.
  let span: Span?
  let isCloser: Bool
  let mayBeMentioned: Bool
  private(set) var end: Int

  init?(at index: Int, in text: inout Lookahead) {
    isCloser = text[index + 1] == "/"
    let start = index + (isCloser ? 2 : 1)
    end = text.skipping(from: start, limit: 7) { $0.isLetter }
    let name = String(bytes: text.bytes[start..<end]).lowercased()
    guard let span = Self.spans[name] else { return nil }
    mayBeMentioned = ["strong", "em", "del"].contains(name)
    self.span = span
    guard span == nil else { return }
    end = text.skipping(from: end) { $0 == .space }
    if !isCloser, text[end] == "/" { end += 1 }
  }
}

extension [Inline] {
  /// Turns each pair of tags that cmark has found into a span, and any other tag into text.
  func pairingTags() -> [Inline] {
    var output: [Inline] = []
    var open: [(span: Span, index: Int)] = []
    for inline in self {
      guard case .html(let html) = inline else {
        output.append(inline)
        continue
      }
      let tag = html.withBytes { bytes in
        var text = Lookahead(bytes)
        return Tag(at: 0, in: &text)
      }
      if let tag, tag.span == nil {
        output.append(.lineBreak)
      } else if tag?.isCloser == true, let position = open.lastIndex(where: { $0.span == tag?.span }) {
        let start = open[position].index
        output[start...] = [open[position].span.wrapping(Array(output[(start + 1)...]).joiningText())]
        open.removeSubrange(position...)
      } else {
        if let span = tag?.span, tag?.isCloser == false { open.append((span, output.count)) }
        output.append(.text(html))
      }
    }
    return output.joiningText()
  }
}
