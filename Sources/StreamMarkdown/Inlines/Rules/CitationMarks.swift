import MDBytes

extension InlineRule {
  /// The neighbors are the second byte of each opener, and what a colon may follow.
  static let citationMarks = InlineRule(name: .citationMarks, triggers: "【\u{E200}:<", neighbors: "【\u{E200}cg. ") {
    index, text, _ in
    CitationMark.finding(at: index, in: &text)
  }
}

/// The syntax in which providers' models cite their sources. Each becomes a footnote mark with a short label.
private enum CitationMark {
  private static let sizeLimit = 400

  static func finding(at index: Int, in text: inout Lookahead) -> InlineRule.Finding? {
    switch text[index] {
    case ":": directive(at: index, in: &text)
    case "<": element(at: index, in: &text)
    case _ where text.has("【", at: index): dagger(at: index, in: &text)
    default: privateUse(at: index, in: &text)
    }
  }

  /// `【4:0†source】`, `【4:2†policy.pdf】`, `【12†L3-L9】` and `【F:src/a.py†L3-L9】`.
  private static func dagger(at index: Int, in text: inout Lookahead) -> InlineRule.Finding? {
    let idEnd = text.skipping(from: index + 3, limit: sizeLimit) { $0 > .space && $0 < 0x7F }
    if text.breaksOff(at: idEnd) { return .undecided }
    guard idEnd > index + 3, text.has("†", at: idEnd) else { return nil }
    return closed(by: "】", from: idEnd + 3, in: &text) { name, end in
      let id = name.base[index + 3..<idEnd]
      let isLines = name.first == UInt8(ascii: "L") && name.dropFirst().first?.isDigit == true
      let isVague = name.isEmpty || isLines || name.elementsEqual("source".utf8)
      return mark(isVague ? lastComponent(of: id) : name, index..<end)
    }
  }

  /// A kind and its arguments, between U+E200 and U+E201 and parted by U+E202.
  private static func privateUse(at index: Int, in text: inout Lookahead) -> InlineRule.Finding? {
    guard text.has("\u{E200}", at: index) else { return nil }
    return closed(by: "\u{E201}", from: index + 3, in: &text) { content, end in
      let fields = String(bytes: content).unicodeScalars.split(separator: "\u{E202}").map { Array(String($0).utf8) }
      guard !fields.isEmpty else { return nil }
      if fields.count > 1, fields[0].suffix(6).elementsEqual("entity".utf8) {
        // `["city", "Lyon", …]` stands for the name.
        let name = fields[1].split(separator: UInt8(ascii: "\"")).dropFirst(3).first
        return name.map { InlineRule.Finding(.node(.text(String(bytes: $0))), index..<end) }
      }
      guard fields[0].suffix(4).elementsEqual("cite".utf8) else {
        // Of a widget that we cannot draw, only a title is for the reader.
        let words = fields.dropFirst().filter { !$0.has("turn", at: 0) && $0.first?.isAny(of: "{[") == false }
        return InlineRule.Finding(.node(.text(String(bytes: Array(words.joined(separator: [.space]))))), index..<end)
      }
      let references = fields.filter { $0.has("turn", at: 0) }.map { $0.dropFirst(4).drop { $0.isDigit } }
      return mark(references.joined(separator: ", ".utf8), index..<end)
    }
  }

  /// `:codex-file-citation{path="…"}` and `:contentReference[oaicite:3]{index=3}`.
  private static func directive(at index: Int, in text: inout Lookahead) -> InlineRule.Finding? {
    // Most colons follow a word, and none of those waits.
    guard text[index + 1] == "c" || text[index - 1].isAny(of: ". ") else { return nil }
    for (opener, key) in [(":codex-file-citation", "path="), (":contentReference[", "oaicite:")] {
      if text.breaksOff(within: opener, at: index) { return .undecided }
      let start = text.endOfMatch(with: opener.utf8, at: index)
      guard start == index + opener.utf8.count else { continue }
      return closed(by: "}", from: start, in: &text) { content, end in
        let keyStart = content.indices.first { content[$0...].starts(with: key.utf8) }
        guard let rest = keyStart.map({ content[($0 + key.utf8.count)...] }) else { return nil }
        let isQuoted = rest.first == UInt8(ascii: "\"")
        let value = isQuoted ? rest.dropFirst().prefix { $0 != "\"" } : rest.prefix { !$0.isAny(of: " ]") }
        return mark(lastComponent(of: value), index..<end)
      }
    }
    return nil
  }

  /// `<grok:render type="render_inline_citation">`, around an `argument` that holds the source's number.
  private static func element(at index: Int, in text: inout Lookahead) -> InlineRule.Finding? {
    guard text.has("<grok:render", at: index) else { return nil }
    return closed(by: "</grok:render>", from: index, spansLines: true, in: &text) { content, end in
      let idEnd = content.indices.first { content.has("</argument>", at: $0) }
      guard content.contains(text: "citation"), let head = idEnd.map({ content[..<$0] }) else { return nil }
      return mark(head[head.droppingLast { $0 != ">" }.endIndex...], index..<end)
    }
  }

  /// Waits for the closer, and then reads what stands before it.
  private static func closed(
    by closer: StaticString, from start: Int, spansLines: Bool = false, in text: inout Lookahead,
    _ read: (_ content: Slice<Bytes>, _ end: Int) -> InlineRule.Finding?
  ) -> InlineRule.Finding? {
    for index in start..<start + sizeLimit {
      if text.has(closer, at: index) { return read(text.bytes[start..<index], index + closer.utf8CodeUnitCount) }
      if text.ends(at: index) {
        return (spansLines ? text.ending.isStreaming : text.ending.isLineOpen) ? .undecided : nil
      }
      if text[index] == .newline, !spansLines { break }
    }
    return nil
  }

  private static func lastComponent(of path: Slice<Bytes>) -> Slice<Bytes> {
    path[path.droppingLast { !$0.isAny(of: ":/\\") }.endIndex...]
  }

  private static func mark(_ label: some Sequence<UInt8>, _ range: Range<Int>) -> InlineRule.Finding? {
    let label = String(bytes: Array(label))
    return label.isEmpty ? nil : InlineRule.Finding(.node(.footnoteMark(label)), range)
  }
}
