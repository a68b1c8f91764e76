import MDBytes

/// The tags that work. Each but `br` needs its closing tag.
enum Tag: String, CaseIterable {
  case br, sub, sup, kbd, b, i

  fileprivate static let depthLimit = 8
  private static let keys = allCases.map { $0.rawValue.utf8.reduce(0) { $0 << 8 | Int($1) } }

  init?(name: some Collection<UInt8>) {
    guard name.count <= 3 else { return nil }
    let key = name.reduce(0) { $0 << 8 | Int($1 | 0x20) }
    guard let index = Self.keys.firstIndex(of: key) else { return nil }
    self = Self.allCases[index]
  }

  func wrapping(_ content: [Inline]) -> Inline {
    switch self {
    case .br: .lineBreak
    case .sub: .subscript(content)
    case .sup: .superscript(content)
    case .kbd: .keyboard(content)
    case .b: .strong(content)
    case .i: .emphasis(content)
    }
  }
}

extension InlineRules {
  mutating func readAngleBracket() {
    let word = text[(index + 1)...].prefix(2048).prefix { !$0.isWhitespace && $0 != "<" && $0 != ">" && $0 != "`" }
    // `<xs:element>` and `<host:port>` are tags to a reader.
    let isTag = rules.contains(.tags) && !word.contains(text: "://") && !word.holds("@")
    if text.has(">", at: word.endIndex), !isTag, BareAddress.isAutolink(word), !word.contains(text: "&#") {
      return copy(upTo: word.endIndex + 1)
    }
    guard rules.contains(.tags), !readTag() else { return }
    // The preview decides how much of a tag or an autolink that is half typed must wait.
    let isUnfinished =
      word.endIndex == text.count ? ending == .inWord : ending.isLineOpen && "<br /".utf8.starts(with: text[index...])
    let isUnfinishedBreak = ending == .afterSpace && text[index...].elementsEqual("<br".utf8)
    if isUnfinishedBreak || (isUnfinished && word.endIndex < text.count) { return wait() }
    if isUnfinished, AngleBracket.mayBeTag(word) { return copy(upTo: text.count) }
    escape(upTo: index + 1)
  }

  /// In a preview, a tag that is still open styles all that follows it. `<b/>` says so.
  mutating func extendOpenTags() {
    guard ending != .whole else { return }
    for tag in openTags.reversed() where tag.end <= output.count { output.insert(UInt8(ascii: "/"), at: tag.end - 1) }
    if !openTags.isEmpty { isEndOpen = true }
  }

  private mutating func readTag() -> Bool {
    let isCloser = text.has("</", at: index)
    let name = text[(index + (isCloser ? 2 : 1))...].prefix(while: \.isLetter)
    guard let tag = Tag(name: name) else { return false }
    let end = tag == .br ? text.skipping(from: name.endIndex) { $0 == .space || $0 == "/" } : name.endIndex
    guard text.has(">", at: end) else { return false }
    if tag == .br {
      output.append(text: "<br>")
      index = end + 1
    } else if isCloser {
      guard let position = openTags.lastIndex(where: { $0.name == tag }) else { return false }
      openTags.remove(at: position)
      copy(upTo: end + 1)
    } else {
      guard openTags.count < Tag.depthLimit else { return false }
      copy(upTo: end + 1)
      openTags.append((tag, output.count))
    }
    return true
  }
}
