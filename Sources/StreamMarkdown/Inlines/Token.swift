/// A stretch of a leaf that is more than plain text. The text between two tokens shows as it is.
struct Token: Sendable {
  enum Kind: Sendable {
    /// Plain text, in which no other rule applies.
    case text
    /// Text that cmark would take for syntax, and so gets with escapes.
    case literal
    /// What cmark too makes of these bytes.
    case inline(Inline)
    /// What cmark does not know. It passes through as one word.
    case node(Inline)
    /// The markers around a span.
    case start(Span), end
    /// The end of a `[label]`, which is text unless it has a definition.
    case labelEnd
    /// Only cmark can read it. `isSure` is false if it may then pair the markers otherwise than the scanner has.
    case foreign(isSure: Bool)
    /// cmark gets the hint in its place.
    case replaced
  }

  let kind: Kind
  let range: Range<Int>
  /// Follows the token in the text that cmark gets, to steer it. To a delimiter run it is a letter.
  let hint: [UInt8]

  init(_ kind: Kind, _ range: Range<Int>, hint: [UInt8] = []) {
    self.kind = kind
    self.range = range
    self.hint = hint
  }

  var isNode: Bool {
    if case .node = kind { true } else { false }
  }

  /// Whether cmark has a say in it, or will have if a label is defined.
  var mayNeedCMark: Bool {
    if case .labelEnd = kind { true } else { isForeign }
  }

  var isForeign: Bool {
    if case .foreign = kind { true } else { isReplaced }
  }

  var isReplaced: Bool {
    if case .replaced = kind { true } else { false }
  }
}

/// An inline that holds others, and that a preview shows while it is open.
enum Span: Sendable {
  case emphasis, strong, strikethrough, `subscript`, superscript, keyboard

  func wrapping(_ content: [Inline]) -> Inline {
    switch self {
    case .emphasis: .emphasis(content)
    case .strong: .strong(content)
    case .strikethrough: .strikethrough(content)
    case .subscript: .subscript(content)
    case .superscript: .superscript(content)
    case .keyboard: .keyboard(content)
    }
  }
}
