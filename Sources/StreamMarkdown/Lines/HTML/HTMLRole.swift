import MDBytes

/// What an element is to a reader.
enum HTMLRole: Equatable, Sendable {
  /// Holds blocks, and shows nothing of its own.
  case wrapper
  /// The same within a line.
  case span
  /// Bold, italic and the like, which the inline rule for tags reads once they are bare and in one paragraph.
  case style
  case paragraph, heading, quote, details, summary, rule, preformatted
  case link, image, code, lineBreak
  /// Has no content, and shows nothing.
  case source
  case list, item, table, rowGroup, row, cell

  private static let nameLists: [(HTMLRole, String)] = [
    (.wrapper, "div center figure section dl"), (.span, "span picture small big font u ins abbr dfn mark"),
    (.style, "b strong i em sub sup kbd del s strike"),
    (.paragraph, "p figcaption caption dt dd"), (.heading, "h1 h2 h3 h4 h5 h6"), (.quote, "blockquote"),
    (.details, "details"), (.summary, "summary"), (.rule, "hr"), (.preformatted, "pre"), (.link, "a"),
    (.image, "img"), (.code, "code tt samp"), (.lineBreak, "br"), (.source, "source col"), (.list, "ul ol"),
    (.item, "li"), (.table, "table"), (.rowGroup, "thead tbody tfoot colgroup"), (.row, "tr"), (.cell, "td th"),
  ]
  private static let names = nameLists.map { (role: $0.0, names: Set(words: $0.1)) }

  init?(name: String) {
    guard let row = Self.names.first(where: { $0.names.contains(name) }) else { return nil }
    self = row.role
  }

  /// Whether more letters could make this the name of an element.
  static func mayBeNamed(_ start: String) -> Bool {
    names.contains { $0.names.contains { $0.hasPrefix(start) } }
  }

  var hasCloser: Bool { ![.image, .lineBreak, .source, .rule].contains(self) }

  var isInline: Bool { [.span, .style, .link, .image, .code, .lineBreak, .source].contains(self) }

  /// Whether markdown has only one line for all that it holds.
  var isOneLine: Bool { [.link, .style, .heading, .summary, .row].contains(self) }

  /// In an answer, these are more likely code that the reader has asked for.
  var isForDocuments: Bool { [.list, .item, .table, .rowGroup, .row, .cell, .preformatted, .quote].contains(self) }
}

extension HTMLTag {
  /// The name by which the inline rule for tags knows its style.
  var styleName: String { name == "s" || name == "strike" ? "del" : name }

  /// Whether it only sets direction or alignment.
  var onlyPlacesText: Bool {
    let places = attributes.map { name, value in
      guard name == "style" else { return name == "dir" || name == "align" || name == "lang" }
      let properties = value.utf8.split(separator: UInt8(ascii: ";")).map { $0.drop { $0 == .space } }
      return properties.allSatisfy {
        $0.isEmpty || $0.starts(with: "text-align".utf8) || $0.starts(with: "direction".utf8)
      }
    }
    return !places.isEmpty && !places.contains(false)
  }
}
