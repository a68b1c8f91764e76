import MDBytes

extension [Inline] {
  /// Turns each pair of tags into a node, and any other tag into text.
  func pairingTags() -> [Inline] {
    var (output, open) = ([Inline](), [(tag: Tag, index: Int, runsToEnd: Bool)]())
    for inline in self {
      guard case .html(let html) = inline else {
        output.append(inline)
        continue
      }
      let tag = Tag(name: html.utf8.dropFirst().dropLast().filter { $0 != "/" })
      if tag == .br {
        output.append(.lineBreak)
      } else if let tag, html.hasPrefix("</"), let position = open.lastIndex(where: { $0.tag == tag }) {
        output.wrap(from: open[position].index, in: tag)
        open.removeSubrange(position...)
      } else {
        if let tag, !html.hasPrefix("</") { open.append((tag, output.count, html.hasSuffix("/>"))) }
        output.append(.text(html))
      }
    }
    for entry in open.reversed() where entry.runsToEnd { output.wrap(from: entry.index, in: entry.tag) }
    return output.joiningText()
  }

  private mutating func wrap(from opener: Int, in tag: Tag) {
    replaceSubrange(opener..., with: [tag.wrapping(Array(self[(opener + 1)...]).joiningText())])
  }
}
