import MDBytes

extension InlineRule {
  private static let anchorLimit = 1024
  /// How far back the start of a list is looked for.
  private static let listLimit = 2048

  /// Reads an anchor, an image, a list within a line and an empty comment as the markdown that says the same.
  static let markup = InlineRule(name: .markup, triggers: "<") { index, text, _ in
    if let end = text.endOfEmptyComment(at: index) { return Finding(replacing: index..<end, with: []) }
    if ["<!-- -->", "<a ", "<img "].contains(where: { text.breaksOff(within: $0, at: index) }) { return .undecided }
    if text.has("<img ", at: index) { return image(at: index, in: &text) }
    return text.has("<a ", at: index) ? anchor(at: index, in: &text) : listTags(at: index, in: &text)
  }

  private static func image(at index: Int, in text: inout Lookahead) -> Finding? {
    guard let tag = HTMLTag(at: index, in: &text) else { return text.awaitsTag(from: index + 4) ? .undecided : nil }
    guard let address = tag.attributes["src"], isRealAddress(address) else { return nil }
    return Finding(
      replacing: index..<tag.end, with: "!".utf8 + link(to: address, label: (tag.attributes["alt"] ?? "").utf8))
  }

  /// `href="#"` and `src="logo.png"` are examples.
  private static func isRealAddress(_ address: String) -> Bool {
    ["https://", "http://", "mailto:"].contains { address.hasPrefix($0) }
  }

  private static func link(to address: String, label: some Sequence<UInt8>) -> [UInt8] {
    "[".utf8 + LinkLabel.escaped(label) + LinkTarget.spelling(of: address.utf8)
  }

  private static func anchor(at index: Int, in text: inout Lookahead) -> Finding? {
    // In `<a and b`, no attribute follows.
    let nameEnd = text.skipping(from: index + 3, limit: 16) { $0.isLetter || $0 == "-" }
    guard text[nameEnd] == "=" else { return text.breaksOff(at: nameEnd) ? .undecided : nil }
    var closer = index
    while !text.has("</a>", at: closer) {
      if text.awaitsMore(at: closer) { return .undecided }
      guard closer - index < anchorLimit, !text[closer].isAny(of: "\n`") else { return nil }
      closer += 1
    }
    guard let tag = HTMLTag(at: index, in: &text), let address = tag.attributes["href"], tag.end < closer else {
      return nil
    }
    guard isRealAddress(address) else { return nil }
    return Finding(replacing: index..<closer + 4, with: link(to: address, label: text.bytes[tag.end..<closer]))
  }

  /// List tags that follow each other, which no sentence about them has. Each item gets a line and a marker.
  private static func listTags(at index: Int, in text: inout Lookahead) -> Finding? {
    var tags: [ListTag] = []
    var end = index
    var next = index
    while tags.count < 8, let tag = ListTag(at: next, in: &text) {
      tags.append(tag)
      end = next + tag.rawValue.utf8.count
      next = text.skipping(from: end, limit: 2) { $0 == .space }
    }
    guard let last = tags.last else { return nil }
    let mayGoOn = ListTag.allCases.contains { text.breaksOff(within: $0.rawValue, at: next) }
    if mayGoOn { return .undecided }
    let counts = openLists(in: text.bytes.part(max(0, index - listLimit)..<end))
    let isInList = !openLists(in: text.bytes.part(max(0, index - listLimit)..<index)).isEmpty
    guard isInList || (!counts.isEmpty && last == .item) else { return nil }
    let lineBreak = text.isAtLineStart(index) ? "" : "\\\n"
    guard last == .item, let count = counts.last else {
      return Finding(replacing: index..<next, with: (text[next] == .newline ? "" : lineBreak).utf8)
    }
    let indent = String(repeating: "\u{A0}", count: 2 * (counts.count - 1))
    return Finding(replacing: index..<end, with: (lineBreak + indent + (count.map { "\($0). " } ?? "• ")).utf8)
  }

  /// For each list that is open at the end of the text, how many items it has had if it is numbered.
  private static func openLists(in bytes: Bytes) -> [Int?] {
    var text = Lookahead(bytes)
    var counts: [Int?] = []
    for index in bytes.indices where bytes[index] == "<" {
      switch ListTag(at: index, in: &text) {
      case .bulleted where text.has("<li>", at: index + 4) || text.has(" <li>", at: index + 4): counts.append(nil)
      case .numbered where text.has("<li>", at: index + 4) || text.has(" <li>", at: index + 4): counts.append(0)
      case .item where !counts.isEmpty: counts[counts.count - 1]? += 1
      case .bulletedEnd, .numberedEnd: _ = counts.popLast()
      default: break
      }
    }
    return counts
  }
}

extension Lookahead {
  fileprivate mutating func endOfEmptyComment(at index: Int) -> Int? {
    guard has("<!--", at: index) else { return nil }
    let closer = skipping(from: index + 4, limit: 8) { $0 == .space }
    return has("-->", at: closer) ? closer + 3 : nil
  }
}

private enum ListTag: String, CaseIterable {
  case bulleted = "<ul>"
  case numbered = "<ol>"
  case item = "<li>"
  case bulletedEnd = "</ul>"
  case numberedEnd = "</ol>"
  case itemEnd = "</li>"

  init?(at index: Int, in text: inout Lookahead) {
    let tag = Self.allCases.first {
      text.endOfMatch(with: $0.rawValue.utf8, at: index) == index + $0.rawValue.utf8.count
    }
    guard let tag else { return nil }
    self = tag
  }
}
