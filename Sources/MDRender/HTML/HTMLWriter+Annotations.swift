import MDBytes
import StreamMarkdown

/// What the web component's HTML has beyond the command's: the links of footnotes, and what a page's renderers are told.
extension HTMLWriter {
  /// A number with more digits is a year or an index.
  private static let citationDigitLimit = 3
  private static let bracket = UInt8(ascii: "[")

  /// Within a start tag.
  mutating func add(facts: [Section.Fact]) {
    for fact in facts {
      guard let value = fact.value else { continue }
      var exact = Markup(showsControls: false)
      exact.add("=\"", text: value, "\"")
      markup.add(" data-")
      markup.add(fact.name)
      markup.add(trusted: exact.takeString())
    }
  }

  /// Says that the elements around this place may still grow.
  mutating func markOpenEnd() {
    markup.add("<!--open-->")
  }

  /// Each `[1]` becomes a link with no address, since its source may come later.
  @inline(never) mutating func add(prose text: Bytes) {
    var start = 0
    var opener = isInLink ? text.count : text.find(Self.bracket)
    while opener < text.count {
      let closer = text.skipping(from: opener + 1) { $0.isDigit }
      let digitCount: Int = closer - opener - 1
      if (1...Self.citationDigitLimit).contains(digitCount), text.has("]", at: closer) {
        markup.add(text: text.part(start..<opener), in: .source)
        markup.add("<a class=\"citation\">", text: String(bytes: text.part(opener..<closer + 1)), "</a>")
        start = closer + 1
      }
      opener = text.find(Self.bracket, from: closer)
    }
    markup.add(text: text.part(start...), in: .source)
  }

  func isCiteLink(_ link: Inline.Link) -> Bool {
    options.annotation?.readsCiteLinks == true && link.destination.hasPrefix("cite:")
  }

  mutating func add(footnoteMark label: String) {
    markup.add("<sup class=\"footnote-ref\"><a href=\"#", text: id(ofFootnote: label), "\" class=\"citation\">")
    markup.add("", text: label, "</a></sup>")
  }

  mutating func open(footnoteLabel label: String) {
    markup.add("<sup class=\"footnote-label\" id=\"", text: id(ofFootnote: label), "\">")
  }

  /// Its hyphens keep it from shadowing a variable of the page.
  private func id(ofFootnote label: String) -> String { "\(options.annotation?.idPrefix ?? "")-note-\(label)" }
}

extension Block.Code {
  var facts: [Section.Fact] {
    guard let language else { return [] }
    let usualName = LanguageName.usual(inLabel: language)
    return [.init("info", info.withVisibleControls), .init("language", usualName.withVisibleControls)]
  }
}
