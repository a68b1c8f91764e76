import MDBytes

/// An HTML tag in a label that only styles or breaks the text.
struct Tag {
  private static let inlineNames: [StaticString] = [
    "b", "i", "u", "em", "strong", "small", "big", "code", "tt", "kbd", "mark", "span", "font",
  ]
  private static let blockNames: [StaticString] = ["br", "div", "p", "center", "h1", "h2", "h3", "h4", "h5", "h6"]
  private static let names = blockNames + inlineNames
  private static let lineBreak = 0

  let range: Range<Int>
  /// An index into `names`.
  private let name: Int
  private let isClosing: Bool

  var breaksLine: Bool { name < Self.blockNames.count }
  private var needsPartner: Bool { name != Self.lineBreak }

  /// Each `<br>`, and the other tags that have a partner, in order. One without is text, as in `Use <b> for bold`.
  static func markup(in text: Span) -> [Tag] {
    var markup: [Tag] = []
    var open: [Tag] = []
    var scanner = Scanner(text)
    while !scanner.rest.isEmpty {
      guard let tag = Tag(startOf: scanner.rest) else {
        scanner.take(count: 1)
        continue
      }
      scanner.take(count: tag.range.count)
      if !tag.needsPartner {
        markup.append(tag)
      } else if !tag.isClosing {
        open.append(tag)
      } else if let partner = open.lastIndex(where: { $0.name == tag.name }) {
        markup += [open.remove(at: partner), tag]
      }
    }
    return markup.sorted { $0.range.lowerBound < $1.range.lowerBound }
  }

  private init?(startOf text: Span) {
    var scanner = Scanner(text)
    guard scanner.take("<") else { return nil }
    isClosing = scanner.take("/")
    guard let name = Self.names.firstIndex(where: { scanner.take(word: $0) }) else { return nil }
    let attributes = scanner.take { !$0.isAny(of: "<>") }
    // `a <b and c> d` holds no tag.
    let isWellFormed = attributes.isEmpty || attributes.equals("/") || attributes.contains(text: "=")
    guard isWellFormed, scanner.take(">") else { return nil }
    self.name = name
    range = text.startIndex..<scanner.rest.startIndex
  }
}
