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
  case link(Link)
  /// The link's content is the image's description.
  case image(Link)

  public struct Link: Hashable, Sendable {
    /// The address as the model wrote it. It may have any scheme.
    public let destination: String
    public let title: String
    public let content: [Inline]

    package init(destination: String, title: String = "", content: [Inline]) {
      self.destination = destination
      self.title = title
      self.content = content
    }
  }

  /// The inlines nested in this one.
  public var children: [Inline] {
    switch self {
    case .emphasis(let children), .strong(let children), .strikethrough(let children): children
    case .link(let link), .image(let link): link.content
    case .text, .code, .html, .softBreak, .lineBreak: []
    }
  }

  /// The words alone, with a space for each break.
  public var plainText: String {
    switch self {
    case .text(let text), .code(let text), .html(let text): text
    case .softBreak, .lineBreak: " "
    case .emphasis, .strong, .strikethrough, .link, .image: children.map(\.plainText).joined()
    }
  }
}

extension [Inline] {
  /// Whether some plain text, at any depth, passes `test`.
  func containsText(where test: (String.UTF8View) -> Bool) -> Bool {
    contains { inline in
      if case .text(let text) = inline { test(text.utf8) } else { inline.children.containsText(where: test) }
    }
  }
}
