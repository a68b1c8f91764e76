import MDBytes

/// Tells the bytes that can only lengthen the last run of text.
enum PlainText {
  typealias Line = UnsafeBufferPointer<UInt8>

  /// Whether all of `line` from `start` is plain.
  static func fills(_ line: Line, from start: Int, followsBracket: Bool) -> Bool {
    guard (start..<line.count).allSatisfy({ isPlain(at: $0, in: line, followsBracket: followsBracket) }) else {
      return false
    }
    // cmark trims only the white space of ASCII, but no marker closes after any other.
    let visible = line[start...].droppingLast(while: \.isSpaceOrTab)
    return visible.last ?? 0 < 0x80 || visible.lastScalar?.isWideSpace != true
  }

  /// Whether the last word of `text` is no address, entity or escape, ends in no marker, and ends `inline` too.
  static func mayFollow(_ text: Line, endingIn inline: Inline?, followsBracket: Bool) -> Bool {
    guard let last = text.last, isPlain(at: text.count - 1, in: text, followsBracket: followsBracket),
      inline?.endsInText(with: last) == true
    else {
      return false
    }
    let word = Line(rebasing: text[text.droppingLast { !$0.isSpaceOrTab }.endIndex...])
    return !word.holds("@", or: "&", or: "\\") && !word.holds("<") && !word.contains(text: ":/")
      && !word.contains(text: "www.")
  }

  @inline(__always) private static func isPlain(at index: Int, in line: Line, followsBracket: Bool) -> Bool {
    let byte = line[index]
    if byte.isAlphanumeric || byte == .space || byte >= 0x80 { return byte != 0xEF || Mark(at: index, in: line) == nil }
    switch byte {
    case ".": return !line.has("www", at: index - 3)
    case "/": return !line.has(":", at: index - 1)
    // These may end a link, or start an image.
    case ")": return !followsBracket
    case "!": return index > 0 && line[index - 1].isAlphanumeric
    default: return byte.isAny(of: ",-'\"?;:%+=^{}(")
    }
  }
}

extension Inline {
  fileprivate func endsInText(with byte: UInt8) -> Bool {
    switch self {
    case .text(let text), .code(let text): text.utf8.last == byte
    case .emphasis(let children), .strong(let children), .strikethrough(let children):
      children.last?.endsInText(with: byte) == true
    default: false
    }
  }

  /// Lengthens the last run, which ``PlainText/mayFollow(_:endingIn:followsBracket:)`` has found.
  mutating func appendText(_ added: String) {
    // Emptying the case first leaves its text one owner, which can add to it in place.
    if case .text(var text) = self {
      self = .softBreak
      text += added
      self = .text(text)
    } else if case .strong(var children) = self {
      self = .softBreak
      children[children.count - 1].appendText(added)
      self = .strong(children)
    } else {
      self = appendingText(added)
    }
  }

  private func appendingText(_ added: String) -> Inline {
    func lengthened(_ children: [Inline]) -> [Inline] {
      var children = children
      children[children.count - 1].appendText(added)
      return children
    }
    switch self {
    case .code(let text): return .code(text + added)
    case .emphasis(let children): return .emphasis(lengthened(children))
    case .strikethrough(let children): return .strikethrough(lengthened(children))
    default: return self
    }
  }
}
