import MDBytes

/// Finds cmark's inlines in the stretch that they came from, by reading along. cmark's own positions are often wrong.
struct InlineLocator {
  private var text: Lookahead
  private var tokens: ArraySlice<Token>
  private var index: Int

  init(in stretch: Stretch) {
    text = Lookahead(stretch.bytes.part(..<stretch.range.upperBound))
    tokens = stretch.tokens
    index = stretch.range.lowerBound
  }

  /// One for each inline at the bottom of the next one.
  mutating func ranges(of inline: Inline) -> [Range<Int>] {
    if case .link = inline, let range = passReplaced() { return Array(repeating: range, count: inline.rangeCount) }
    switch inline {
    case .text(let string), .html(let string): return [pass(string)]
    case .code, .softBreak, .lineBreak, .math, .footnoteMark, .footnoteLabel, .custom: return [passToken()]
    case .link(let link) where link.isCitation: return link.content.flatMap { ranges(of: $0) }
    default:
      passOpening(of: inline)
      defer { passClosing(of: inline) }
      return inline.children.flatMap { ranges(of: $0) }
    }
  }

  private mutating func pass(_ string: String) -> Range<Int> {
    let start = index
    for scalar in string.unicodeScalars {
      _ = passReplaced()
      let nameEnd = text[index] == "&" ? text.skipping(from: index + 1) { $0.isAlphanumeric || $0 == "#" } : nil
      if let nameEnd, text[nameEnd] == ";", scalar != "&" || text.has("&amp;", at: index) {
        index = nameEnd + 1
        continue
      }
      if text[index] == "\\", text[index + 1].isPunctuation { index += 1 }
      if text.scalar(at: index) == scalar { index = min(index + UTF8.width(scalar), text.bytes.count) }
    }
    return start..<index
  }

  /// Passes what cmark never saw, if that stands here.
  private mutating func passReplaced() -> Range<Int>? {
    while let token = tokens.first, token.range.upperBound <= index { tokens.removeFirst() }
    guard let token = tokens.first, token.isReplaced, token.range.contains(index) else { return nil }
    index = token.range.upperBound
    return token.range
  }

  private mutating func passToken() -> Range<Int> {
    let start = index
    tokens = tokens.drop { $0.range.upperBound <= start }
    index = tokens.first?.range.upperBound ?? start
    return start..<index
  }

  private mutating func passOpening(of span: Inline) {
    switch span {
    case .image: pass(through: "[")
    case .link: if text[index].isAny(of: "[<") { index += 1 }
    default: passMarkers(of: span)
    }
  }

  private mutating func passClosing(of span: Inline) {
    switch span {
    case .link, .image:
      guard passReplaced() == nil, text[index].isAny(of: "]>") else { return }
      index += 1
      if case .closed(let end) = LinkTarget(at: index, in: &text) {
        index = end
      } else if text[index] == "[" {
        pass(through: "]")
      }
    default: passMarkers(of: span)
    }
  }

  private mutating func passMarkers(of span: Inline) {
    guard text[index] != "<" else { return pass(through: ">") }
    let limit = if case .emphasis = span { 1 } else { 2 }
    index = text.skipping(from: index, limit: limit) { $0.isAny(of: "*_~") }
  }

  private mutating func pass(through closer: StaticString) {
    index = min(text.find(closer, from: index) + 1, text.bytes.count)
  }
}
