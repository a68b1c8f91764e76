import MDBytes

extension [Inline] {
  /// Adds the text of a cmark node, with its atoms as nodes and without its other marks.
  mutating func append(markedText text: UnsafeBufferPointer<UInt8>) {
    var (start, index) = (0, 0)
    while index < text.count {
      guard let mark = Mark(at: index, in: text) else {
        index = text.find(0xEF, from: index + 1)
        continue
      }
      if start < index { append(.text(String(bytes: text[start..<index]))) }
      if mark == .citation, index == 0, case .link(let link) = last {
        let content = ([.text("[")] + link.content + [.text("]")]).joiningText()
        var citation = Inline.Link(destination: link.destination, title: link.title, content: content)
        citation.isCitation = true
        self[count - 1] = .link(citation)
      }
      index += Mark.size
      if mark == .atomStart {
        let atom = Atom.read(at: index, in: text)
        if let inline = atom.inline { append(inline) }
        index = atom.end
      }
      start = index
    }
    if start < text.count { append(.text(String(bytes: text[start...]))) }
  }

  /// With each run of adjacent texts as one.
  func joiningText() -> [Inline] {
    var output: [Inline] = []
    var text = ""
    for inline in self {
      if case .text(let more) = inline {
        text += more
        continue
      }
      if !text.isEmpty { output.append(.text(text)) }
      text = ""
      output.append(inline)
    }
    if !text.isEmpty { output.append(.text(text)) }
    return output
  }
}
