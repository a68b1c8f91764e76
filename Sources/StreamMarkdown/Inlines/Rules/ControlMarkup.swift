import MDBytes

/// The rows of ``Dialect/controlMarkup`` that stand within a line.
extension InlineRule {
  private static let directiveLimit = 4096
  /// How far back the tag is looked for that a closer belongs to.
  private static let citedLimit = 4096

  static let citingTags = InlineRule(name: .controlMarkup, triggers: "<") { index, text, scanner in
    let isCloser = text[index + 1] == "/"
    for row in scanner.grammar.dialect.controlMarkup where row.form == .citingTag {
      let start = index + (isCloser ? 2 : 1)
      let nameEnd = text.endOfMatch(with: row.opener.utf8, at: start)
      guard nameEnd == start + row.opener.utf8.count else { continue }
      guard let tag = HTMLTag(at: index, in: &text) else { return text.awaitsTag(from: nameEnd) ? .undecided : nil }
      let cites = isCloser ? closesCiting(tag, at: index, in: text.bytes) : tag.isCiting(before: text[tag.end])
      if tag.name == row.opener, cites { return Finding(replacing: index..<tag.end, with: []) }
    }
    return nil
  }

  /// A directive starts a word, so the byte before its first colon is the neighbor that counts.
  static let directives = InlineRule(name: .controlMarkup, triggers: ":", neighbors: " \n") { index, text, scanner in
    guard text[index - 1].isWhitespace else { return nil }
    let start = text.skipping(from: index, limit: 2) { $0 == ":" }
    for row in scanner.grammar.dialect.controlMarkup where row.form == .directive {
      let nameEnd = text.endOfMatch(with: row.opener.utf8, at: start)
      if text.breaksOff(at: nameEnd) { return .undecided }
      guard nameEnd == start + row.opener.utf8.count, text[nameEnd].isAny(of: "[{") else { continue }
      return directive(index..<nameEnd, showing: row.shownKeys, in: &text)
    }
    return nil
  }

  /// Its opener may lie in an earlier paragraph. Among words, a closer is being talked about.
  private static func closesCiting(_ closer: HTMLTag, at index: Int, in bytes: Bytes) -> Bool {
    var text = Lookahead(bytes.part(..<index))
    for start in (max(0, index - citedLimit)..<index).reversed() where bytes[start] == "<" {
      guard let tag = HTMLTag(at: start, in: &text), tag.name == closer.name else { continue }
      return !tag.isCloser && tag.isCiting(before: text[tag.end])
    }
    return index > 0 && bytes[index - 1] != .space
  }

  private static func directive(_ name: Range<Int>, showing keys: [String], in text: inout Lookahead) -> Finding? {
    let hasLabel = text[name.upperBound] == "["
    let labelEnd = hasLabel ? text.skipping(from: name.upperBound, limit: directiveLimit) { !$0.isAny(of: "]\n") } : 0
    let start = hasLabel ? labelEnd + 1 : name.upperBound
    if text.awaitsMore(at: start) { return .undecided }
    guard text[start] == "{" else { return nil }
    var end = start + 1
    var isQuoted = false
    while end - start < directiveLimit, text[end] != .newline, isQuoted || text[end] != "}" {
      if text[end] == "\"" { isQuoted.toggle() }
      end = text.indexAfterEscape(at: end)
    }
    guard text[end] == "}" else { return text.awaitsMore(at: end) ? .undecided : nil }
    let label = hasLabel ? [Array(text.bytes[name.upperBound + 1..<labelEnd])] : []
    let values = values(in: text.bytes.part(start + 1..<end)).filter { keys.contains($0.key) }.map { $0.value }
    let words = Array((label + values).joined(separator: " · ".utf8))
    return words.isEmpty ? nil : Finding(replacing: name.lowerBound..<end + 1, with: words)
  }

  /// In the order in which they are written. A quoted value keeps its escapes, which markdown reads too.
  private static func values(in attributes: Bytes) -> [(key: String, value: [UInt8])] {
    var found: [(key: String, value: [UInt8])] = []
    var index = attributes.skipping(from: 0) { $0 == .space }
    while index < attributes.count {
      let equals = attributes.skipping(from: index) { $0 != "=" }
      let isQuoted = attributes.has("\"", at: equals + 1)
      let start = min(attributes.count, equals + (isQuoted ? 2 : 1))
      var end = start
      while end < attributes.count, attributes[end] != (isQuoted ? "\"" : " ") {
        end += attributes[end] == "\\" ? 2 : 1
      }
      end = min(end, attributes.count)
      found.append((key: String(bytes: attributes[index..<equals]), value: Array(attributes[start..<end])))
      index = attributes.skipping(from: min(end + 1, attributes.count)) { $0 == .space }
    }
    return found
  }
}

extension HTMLTag {
  /// With no attributes it is HTML's own, and before a space it is being talked about.
  fileprivate func isCiting(before next: UInt8) -> Bool { !attributes.isEmpty && !next.isAny(of: " ,.") }
}

extension Lookahead {
  /// Whether the line that is being typed ends within a tag, whose name ends at `start`.
  mutating func awaitsTag(from start: Int) -> Bool {
    self[start].isAny(of: " \n") && awaitsMore(at: skipping(from: start, limit: 2048) { !$0.isAny(of: "<>\n") })
  }
}
