import StreamMarkdown

extension MarkdownStream {
  /// The tree on one line, as in `ul(li(p(a b(c))))`.
  var outline: String { blocks.map(\.outline).joined() }
}

extension Block {
  fileprivate var outline: String {
    let name =
      switch kind {
      case .paragraph: "p"
      case .heading(let level): "h\(level)"
      case .code(let code): "code" + code.info
      case .html: "html"
      case .thematicBreak: "hr"
      case .quote: "quote"
      case .details(let isOpen): isOpen ? "open" : "details"
      case .alert(let alert): alert.rawValue
      case .list(let list): list.start == nil ? "ul" : "ol"
      case .item(let item): (item.number.map(String.init) ?? "li") + (item.isChecked.map { $0 ? "x" : "o" } ?? "")
      case .table: "table"
      case .row, .cell: ""
      }
    return
      "\(name)(\(children.map(\.outline).joined())\(inlines.map(\.outline).joined())\(lines.map(\.text).joined(separator: "⏎")))"
  }
}

extension Inline {
  fileprivate var outline: String {
    let content = children.map(\.outline).joined()
    return switch self {
    case .text(let text): text
    case .code(let text): "c(\(text))"
    case .html(let text): "html(\(text))"
    case .softBreak: "␣"
    case .lineBreak: "⏎"
    case .emphasis: "i(\(content))"
    case .strong: "b(\(content))"
    case .strikethrough: "s(\(content))"
    case .link(let link), .image(let link): "a(\(content)→\(link.destination))"
    case .math(let math): "\(math.isDisplay ? "M" : "m")(\(math.tex))"
    case .custom(let span): "\(span.name)(\(span.attributes["id"].map { $0 + ":" } ?? "")\(span.text))"
    case .footnoteMark(let label): "mark(\(label))"
    case .footnoteLabel(let label): "note(\(label))"
    case .subscript: "sub(\(content))"
    case .superscript: "sup(\(content))"
    case .keyboard: "kbd(\(content))"
    }
  }
}
