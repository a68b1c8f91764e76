import MDBytes

extension Label {
  /// Reads quotes, line breaks, entities and emphasis. Any other markup stays as the text that it is.
  init(_ source: Span) throws(Refusal) {
    try require(source.count <= Limit.labelBytes)
    let text = source.trimmed.unquoted
    let markdown = text.inside("`", "`")
    var scanner = Scanner(markdown ?? text)
    var line: [UInt8] = []
    self.init()
    while !scanner.rest.isEmpty {
      if scanner.takeLineBreak() {
        append(line: line.take())
      } else if let scalar = scanner.takeEntity() {
        line += String(scalar).utf8
      } else if markdown != nil, let bold = scanner.takeBold() {
        line += bold
      } else if !scanner.takeEmphasisTag() {
        line += scanner.take(count: 1)
      }
    }
    append(line: line)
  }

  private mutating func append(line: [UInt8]) {
    let words = line.split { $0.isSpaceOrTab }
    guard !words.isEmpty else { return }
    let scalars = String(bytes: Array(words.joined(separator: [.space]))).unicodeScalars
    lines.append(String(String.UnicodeScalarView(scalars.map { $0.visible })))
  }
}

extension Span {
  /// `"a" or "b"` keeps its quotes.
  fileprivate var unquoted: Span {
    guard let text = inside("\"", "\"") else { return self }
    let afterInnerQuote = text.drop { $0 != "\"" }.dropFirst()
    return afterInnerQuote.hasPrefix(" ") ? self : text.trimmed
  }
}

extension Unicode.Scalar {
  /// A symbol in place of what would act on a terminal, reorder text or be invalid in XML.
  fileprivate var visible: Unicode.Scalar {
    switch value {
    case ..<0x20: Unicode.Scalar(0x2400 + value) ?? "\u{FFFD}"
    case 0x7F: "\u{2421}"
    case 0x80...0x9F, 0x2028...0x202E, 0x2066...0x2069, 0xFFFE, 0xFFFF: "\u{FFFD}"
    default: self
    }
  }
}

extension Scanner {
  private static let emphasisTags: [StaticString] = ["b", "i", "u", "em", "strong", "small", "code"]

  private static let entities: [(StaticString, Unicode.Scalar)] = [
    ("quot", "\""), ("amp", "&"), ("lt", "<"), ("gt", ">"), ("apos", "'"), ("nbsp", " "), ("num", "#"), ("semi", ";"),
    ("lpar", "("), ("rpar", ")"), ("rarr", "→"), ("larr", "←"), ("le", "≤"), ("ge", "≥"), ("times", "×"),
  ]

  fileprivate mutating func takeLineBreak() -> Bool {
    guard next.isAny(of: "<\\\r\n") else { return false }
    return take("\n") || take("\r") || take("\\n") || takeTag("br")
  }

  fileprivate mutating func takeEmphasisTag() -> Bool {
    next == "<" && Self.emphasisTags.contains { takeTag($0) }
  }

  private mutating func takeTag(_ name: StaticString) -> Bool {
    var ahead = self
    guard ahead.take("</") || ahead.take("<") else { return false }
    // `List<U>` is a type, so single letters are tags only in lower case.
    let hasName = name.utf8CodeUnitCount == 1 ? ahead.take(name) : ahead.take(word: name)
    guard hasName, ahead.take("/>") || ahead.take(">") else { return false }
    self = ahead
    return true
  }

  fileprivate mutating func takeBold() -> Span? {
    var ahead = self
    guard ahead.take("**"), let text = try? ahead.take(through: "**") else { return nil }
    self = ahead
    return text
  }

  /// Mermaid writes `#quot;` and `#35;`. Models also write them as HTML does.
  fileprivate mutating func takeEntity() -> Unicode.Scalar? {
    var ahead = self
    guard ahead.take("&#") || ahead.take("#") || ahead.take("&") else { return nil }
    let named = ahead.take(oneOf: Self.entities)
    guard let scalar = named ?? ahead.takeNumber().flatMap({ Unicode.Scalar($0) }), ahead.take(";") else { return nil }
    self = ahead
    return scalar
  }

  /// At most seven digits, which no arithmetic here can overflow.
  mutating func takeNumber() -> Int? {
    let digits = rest.prefix(8).prefix { $0.isDigit }
    guard (1...7).contains(digits.count) else { return nil }
    return take(count: digits.count).reduce(0) { $0 * 10 + Int($1 - 0x30) }
  }
}
