import MDChat
import StreamMarkdown

/// A word, or one other character that is no space.
struct Token: Equatable {
  let text: String
  /// Only for quoting it. No rule is held to its white space.
  let followsSpace: Bool

  var isWord: Bool { text.unicodeScalars.first.map(Self.isInWord) ?? false }

  static func == (left: Token, right: Token) -> Bool { left.text == right.text }

  static func all(in text: String, followsSpace: Bool = false) -> [Token] {
    var tokens: [Token] = []
    var followsSpace = followsSpace
    var rest = text.unicodeScalars[...]
    while let first = rest.first {
      let piece = isInWord(first) ? rest.prefix(while: isInWord) : rest.prefix(1)
      rest = rest[piece.endIndex...]
      if !first.properties.isWhitespace { tokens.append(Token(text: String(piece), followsSpace: followsSpace)) }
      followsSpace = first.properties.isWhitespace
    }
    return tokens
  }

  /// Where words are written without spaces, each character is a token.
  private static func isInWord(_ scalar: Unicode.Scalar) -> Bool {
    scalar.value < 0x800 && (scalar.properties.isAlphabetic || scalar.properties.numericType == .decimal)
  }
}

/// All that a reader can get of a reply: its words, code, formulas, numbers, addresses, reasoning and calls.
struct Shown {
  private(set) var tokens: [Token] = []
  private var followsSpace = false

  init(_ reply: Reply) {
    for part in reply.parts {
      switch part.content {
      case .text(let markdown), .reasoning(let markdown): for block in markdown.blocks { add(block) }
      case .toolCall(let call): add(" \(call.name) \(call.arguments)")
      default: break
      }
    }
  }

  private mutating func add(_ block: Block) {
    followsSpace = true
    switch block.kind {
    case .item(let item):
      if let number = item.number { add("\(number). ") }
      if let isChecked = item.isChecked { add(isChecked ? "[x] " : "[ ] ") }
    case .alert(let alert): add("[!\(alert.rawValue.uppercased())]")
    case .code(let code): add(code.info)
    default: break
    }
    for line in block.lines { add(" " + line.text) }
    for inline in block.inlines { add(inline) }
    for child in block.children { add(child) }
  }

  private mutating func add(_ inline: Inline) {
    guard !inline.children.isEmpty || inline.link != nil else { return add(inline.plainText) }
    for child in inline.children { add(child) }
    guard let link = inline.link else { return }
    let isSpelledOut = link.destination.hasSuffix(inline.plainText) && link.content.count == 1
    add(isSpelledOut ? link.title : " \(link.destination) \(link.title)")
  }

  private mutating func add(_ text: String) {
    tokens += Token.all(in: text, followsSpace: followsSpace)
    followsSpace = text.last?.isWhitespace ?? followsSpace
  }
}

extension Inline {
  fileprivate var link: Link? {
    switch self {
    case .link(let link), .image(let link): link
    default: nil
    }
  }
}
