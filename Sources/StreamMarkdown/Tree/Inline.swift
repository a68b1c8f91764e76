import MDBytes

/// A piece of a paragraph, heading or cell. Later versions add cases, so a `switch` needs `@unknown default`.
@nonexhaustive
public enum Inline: Hashable, Sendable {
  case text(String)
  case code(String)
  /// A raw, untrusted tag.
  case html(String)
  /// A line end that may be shown as a space.
  case softBreak
  case lineBreak
  case emphasis([Inline])
  case strong([Inline])
  case strikethrough([Inline])
  indirect case link(Link)
  /// The link's content is the image's description.
  indirect case image(Link)
  case math(Math)
  /// `[^label]` in the text.
  case footnoteMark(String)
  /// `[^label]:` at the start of a line. The note is the rest of that line.
  case footnoteLabel(String)
  case `subscript`([Inline])
  case superscript([Inline])
  case keyboard([Inline])
  /// One of the host's own ``Dialect/spans``.
  indirect case custom(Custom)

  /// What a ``Dialect/Span`` has found. A renderer that does not know it shows its source.
  public struct Custom: Hashable, Sendable {
    /// The name that the host gave to the span.
    public let name: String
    /// What stands after its prefix, or between its delimiters or tags.
    public let text: String
    /// Those of a tag, as they were written.
    public let attributes: [String: String]
    /// All of it, as it was written.
    public let source: String

    /// Takes each value as it is.
    public init(name: String, text: String, attributes: [String: String] = [:], source: String) {
      self.name = name
      self.text = text
      self.attributes = attributes
      self.source = source
    }
  }

  /// A formula.
  public struct Math: Hashable, Sendable {
    /// As the model wrote it, without its delimiters and the white space inside them.
    public let tex: String
    /// Whether it is set on lines of its own.
    public let isDisplay: Bool
    /// Whether its end has yet to arrive, so that it may stop within a command or a group.
    public let isGrowing: Bool

    /// From its source, without delimiters.
    public init(tex: String, isDisplay: Bool, isGrowing: Bool = false) {
      self.tex = tex
      self.isDisplay = isDisplay
      self.isGrowing = isGrowing
    }
  }

  /// A link or an image.
  public struct Link: Hashable, Sendable {
    /// The address as the model wrote it. It may have any scheme.
    public let destination: String
    /// Empty if it has none.
    public let title: String
    /// Its label.
    public let content: [Inline]
    /// Whether it is a `[1]` whose definition is shown elsewhere in the text.
    package var isCitation = false

    /// Takes each value as it is.
    public init(destination: String, title: String = "", content: [Inline]) {
      self.destination = destination
      self.title = title
      self.content = content
    }
  }

  /// The inlines nested in this one.
  public var children: [Inline] {
    switch self {
    case .emphasis(let children), .strong(let children), .strikethrough(let children), .subscript(let children),
      .superscript(let children), .keyboard(let children):
      children
    case .link(let link), .image(let link): link.content
    case .text, .code, .html, .softBreak, .lineBreak, .math, .footnoteMark, .footnoteLabel, .custom: []
    }
  }

  /// How many source ranges it has: one for each inline in it that is no span or link.
  package var rangeCount: Int {
    switch self {
    case .text, .code, .html, .softBreak, .lineBreak, .math, .footnoteMark, .footnoteLabel, .custom: 1
    default: children.reduce(0) { $0 + $1.rangeCount }
    }
  }

  /// The words alone, with a space for each break.
  public var plainText: String {
    switch self {
    case .text(let text), .code(let text), .html(let text), .footnoteMark(let text), .footnoteLabel(let text): text
    case .math(let math): math.tex
    case .custom(let span): span.source
    case .softBreak, .lineBreak: " "
    default: children.map { $0.plainText }.joined()
    }
  }
}

extension [Inline] {
  /// Whether some plain text, at any depth, holds a `]`, as a label with no definition leaves it.
  var hasLooseBracket: Bool {
    contains { inline in
      if case .text(let text) = inline { text.utf8.contains(anyOf: "]") } else { inline.children.hasLooseBracket }
    }
  }

  /// How many spans lie within each other.
  var depth: Int { map { $0.children.isEmpty ? 0 : $0.children.depth + 1 }.max() ?? 0 }

  /// With each run of adjacent texts as one, and no empty one.
  func joiningText() -> [Inline] {
    var output: [Inline] = []
    for inline in self where inline != .text("") {
      if case .text(let more) = inline, case .text = output.last {
        output[output.count - 1].appendText(more)
      } else {
        output.append(inline)
      }
    }
    return output
  }
}

/// The text of a paragraph, heading or cell.
@usableFromInline package struct InlineContent: Sendable {
  @usableFromInline package var inlines = SharedList<Inline>()
  /// Where each inline that is no span or link stands in the source, in the order of the text.
  package var ranges = SharedList<Range<Int>>()

  mutating func seal() {
    inlines.seal()
    ranges.seal()
  }

  /// Lengthens the open text that it ends in, up to a source offset.
  @inline(__always) mutating func appendText(_ text: String, upTo end: Int) {
    inlines.tip?.appendText(text)
    ranges.tip = ranges.tip.map { $0.lowerBound..<max($0.upperBound, end) }
  }
}
