import MDBytes

/// A link definition, in a form that can be handed to cmark again.
struct LinkDefinition: Sendable {
  let label: [UInt8]
  let key: String
  /// One definition, ending in a newline.
  let source: [UInt8]

  /// The definitions that open `paragraph`. cmark has no call that lists them, so each likely label is tried as a link.
  static func all(in paragraph: [UInt8], parser: inout Parser) -> [LinkDefinition] {
    let lineStarts = paragraph.indices.filter { paragraph[$0] == "[" && ($0 == 0 || paragraph[$0 - 1] == .newline) }
    let labels = lineStarts.compactMap { start -> [UInt8]? in
      let end = LinkLabel.end(openedAt: start, in: paragraph)
      return paragraph.has("]:", at: end) ? Array(paragraph[start...end]) : nil
    }
    let results = parser.inlines(of: labels.map { "[x]".utf8 + $0 }, definitions: paragraph)
    return zip(labels, results).compactMap { label, inlines in
      guard inlines.count == 1, case .link(let link) = inlines[0] else { return nil }
      let target = ": <\(escaped(link.destination))> \"\(escaped(link.title))\"\n"
      let key = LinkLabel.key(of: label.dropFirst().dropLast())
      return key.isEmpty ? nil : LinkDefinition(label: label, key: key, source: label + target.utf8)
    }
  }

  /// cmark decodes entities first and backslashes second, so a backslash is doubled before it is encoded.
  private static func escaped(_ text: String) -> String {
    String(
      bytes: text.utf8.flatMap { byte -> [UInt8] in
        guard byte <= .space || byte.isAny(of: "\\&<>\"") else { return [byte] }
        return Array(String(repeating: "&#\(byte);", count: byte == "\\" ? 2 : 1).utf8)
      })
  }
}
