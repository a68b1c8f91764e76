extension Block: CustomDebugStringConvertible {
  /// The block and its descendants as an indented tree, one node a line, with control characters escaped.
  public var debugDescription: String {
    var text = ""
    dump(into: &text, indent: "")
    return text
  }

  private func dump(into text: inout String, indent: String) {
    text += "\(indent)\(kind.summary) @\(range)\(isSealed ? "" : " open")\n"
    let deeper = indent + "  "
    for child in children { child.dump(into: &text, indent: deeper) }
    for inline in Array(inlines).joiningText() { inline.dump(into: &text, indent: deeper) }
    for line in lines { text += "\(deeper)\(quoted(line.text))\n" }
  }
}

extension Block.Kind {
  fileprivate var summary: String {
    switch self {
    case .paragraph: "paragraph"
    case .heading(let level): "heading \(level)"
    case .code(let code): code.info.isEmpty ? "code" : "code \(quoted(code.info))"
    case .html: "html"
    case .thematicBreak: "thematic-break"
    case .quote: "quote"
    case .details(let isOpen): isOpen ? "details open" : "details"
    case .alert(let alert): "alert \(alert.rawValue)"
    case .list(let list): "list \(list.start.map { "from \($0)" } ?? "bulleted") \(list.isTight ? "tight" : "loose")"
    case .item(let item):
      "item" + (item.number.map { " \($0)" } ?? "") + (item.isChecked.map { $0 ? " checked" : " unchecked" } ?? "")
    case .table(let table): "table " + table.alignments.map { $0?.name ?? "none" }.joined(separator: ",")
    case .row: "row"
    case .cell: "cell"
    }
  }
}

extension Inline {
  fileprivate func dump(into text: inout String, indent: String) {
    text += "\(indent)\(summary)\n"
    for child in children { child.dump(into: &text, indent: indent + "  ") }
  }

  private var summary: String {
    switch self {
    case .text(let text): "text \(quoted(text))"
    case .code(let text): "code \(quoted(text))"
    case .html(let text): "html \(quoted(text))"
    case .softBreak: "soft-break"
    case .lineBreak: "line-break"
    case .emphasis: "emphasis"
    case .strong: "strong"
    case .strikethrough: "strikethrough"
    case .subscript: "subscript"
    case .superscript: "superscript"
    case .keyboard: "keyboard"
    case .math(let math): "math \(math.isDisplay ? "display" : "inline") \(quoted(math.tex))"
    case .footnoteMark(let label): "footnote-mark \(quoted(label))"
    case .footnoteLabel(let label): "footnote-label \(quoted(label))"
    case .custom(let span): "custom \(quoted(span.name)) \(quoted(span.source))"
    case .link(let link): "link \(link.summary)"
    case .image(let link): "image \(link.summary)"
    }
  }
}

extension Inline.Link {
  fileprivate var summary: String { quoted(destination) + (title.isEmpty ? "" : " \(quoted(title))") }
}

private func quoted(_ text: String) -> String {
  let escaped = text.unicodeScalars.map { $0 == "'" ? "'" : $0.escaped(asASCII: $0.value < 0xA0) }
  return "\"\(escaped.joined())\""
}
