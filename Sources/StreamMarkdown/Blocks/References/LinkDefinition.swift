import MDBytes

/// A link definition, in a form that can be handed to cmark again.
struct LinkDefinition: Sendable {
  let label: [UInt8]
  let key: String
  /// One definition, ending in a newline.
  let source: [UInt8]
  /// The same for a reader.
  let text: String

  /// The definitions that open `paragraph`. cmark has no call that lists them, so each likely label is tried as a link.
  static func all(in paragraph: [UInt8], grammar: InlineGrammar) -> [LinkDefinition] {
    let lineStarts = paragraph.indices.filter { paragraph[$0] == "[" && ($0 == 0 || paragraph[$0 - 1] == .newline) }
    let labels = lineStarts.compactMap { start -> [UInt8]? in
      let end = LinkLabel.end(openedAt: start, in: paragraph)
      return paragraph.has("]:", at: end) ? Array(paragraph[start...end]) : nil
    }
    let results = InlineReader(grammar: grammar).read(labels.map { "[x]".utf8 + $0 }, definitions: paragraph)
    return zip(labels, results).compactMap { label, inlines in
      guard inlines.count == 1, case .link(let link) = inlines[0] else { return nil }
      let target = ": <\(escaped(link.destination))> \"\(escaped(link.title))\"\n"
      let key = LinkLabel.key(of: label.dropFirst().dropLast())
      let text = "\(String(bytes: label)): \(link.destination)"
      return key.isEmpty ? nil : LinkDefinition(label: label, key: key, source: label + target.utf8, text: text)
    }
  }

  /// The lines of a paragraph that define a link. `[User]: Hello` does not: its target is no address.
  static func lines(visibleIn text: Bytes) -> [[UInt8]] {
    guard text.contains(text: "]:") else { return [] }
    return text.split(separator: .newline).compactMap { line in
      let line = line.drop { $0.isSpaceOrTab }
      let close = LinkLabel.end(openedAt: line.startIndex, in: line)
      guard line.has("[", at: line.startIndex), !line.has("[^", at: line.startIndex), line.has("]:", at: close) else {
        return nil
      }
      let target = line[(close + 2)...].drop { $0.isSpaceOrTab }.prefix { !$0.isSpaceOrTab }
      return target.contains(anyOf: "/:#") ? Array(line) + [.newline] : nil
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
