import CCmark
import MDBytes

/// Runs cmark's inline pass, and copies its nodes into values.
struct InlineReader {
  private let dialect: Dialect
  /// Deeper spans keep their words and lose their styles, so that no walk of the tree can overflow a stack.
  private let depthLimit: Int
  private let nodes: [(inline: Inline, source: Bytes)]
  private let readsMarks: Bool

  init(grammar: InlineGrammar, handover: Handover? = nil) {
    dialect = grammar.dialect
    depthLimit = grammar.limits.spanDepth
    nodes = handover?.nodes ?? []
    readsMarks = dialect.usesMarks || handover?.hasMarks == true
  }

  /// The inlines of each text. `definitions` is the content of a paragraph that comes before them.
  func read(_ texts: [[UInt8]], definitions: [UInt8]) -> [[Inline]] {
    CMarkSession.run(dialect: dialect) { session in
      let leaves = session.parseInlines(of: texts, definitions: definitions)
      return leaves.map { leaf in leaf.map { inlines(in: $0, depth: 0) } ?? [] }
    }
  }

  private func inlines(in parent: CMarkNode, depth: Int) -> [Inline] {
    var inlines: [Inline] = []
    for node in parent.descendants(entering: { depth == depthLimit && $0.firstChild != nil }) {
      append(node, to: &inlines, depth: depth + 1)
    }
    return dialect.rules.contains(.tags) ? inlines.pairingTags() : inlines.joiningText()
  }

  private func append(_ node: CMarkNode, to inlines: inout [Inline], depth: Int) {
    var content: [Inline] { node.firstChild == nil ? [] : self.inlines(in: node, depth: depth) }
    switch node.type {
    case CMARK_NODE_TEXT: append(text: node.literal, to: &inlines)
    case CMARK_NODE_CODE: inlines.append(.code(string(node.literal)))
    case CMARK_NODE_HTML_INLINE where readsMarks && node.literal.elementsEqual(Mark.addressEnd): break
    case CMARK_NODE_HTML_INLINE: inlines.append(.html(string(node.literal)))
    case CMARK_NODE_SOFTBREAK: inlines.append(dialect.softBreak)
    case CMARK_NODE_LINEBREAK: inlines.append(.lineBreak)
    case CMARK_NODE_EMPH: inlines.append(.emphasis(content))
    case CMARK_NODE_STRONG: inlines.append(.strong(content))
    case CMARK_NODE_LINK: inlines.append(.link(link(node, content: content)))
    case CMARK_NODE_IMAGE: inlines.append(.image(link(node, content: content)))
    case _ where node.isStrikethrough: inlines.append(.strikethrough(content))
    default: inlines += content
    }
  }

  private func append(text: Bytes, to inlines: inout [Inline]) {
    if readsMarks, text.starts(with: Mark.citation.bytes), case .link(let link) = inlines.last {
      let content = ([.text("[")] + link.content + [.text("]")]).joiningText()
      var citation = Inline.Link(destination: link.destination, title: link.title, content: content)
      citation.isCitation = true
      inlines[inlines.count - 1] = .link(citation)
    }
    forEachPiece(of: text) { text, node in inlines.append(node ?? .text(String(bytes: text))) }
  }

  /// Where cmark has kept a node from being one, as in an address, its source comes back.
  private func string(_ text: Bytes) -> String {
    var string = ""
    forEachPiece(of: text) { text, _ in string += String(bytes: text) }
    return string
  }

  /// Calls `body` with the text between the marks, and with each node and its source.
  private func forEachPiece(of text: Bytes, _ body: (Bytes, Inline?) -> Void) {
    var start = 0
    while readsMarks, let (mark, index) = Mark.first(in: text, from: start) {
      let piece = text.part(start..<index)
      if mark == .nodeEnd, let number = Int(String(bytes: piece)), nodes.indices.contains(number) {
        body(nodes[number].source, nodes[number].inline)
      } else {
        body(piece, nil)
      }
      start = index + Mark.size
    }
    body(text.part(start...), nil)
  }

  private func link(_ node: CMarkNode, content: [Inline]) -> Inline.Link {
    var destination = string(bytes(of: cmark_node_get_url(node.pointer)))
    if dialect.rules.contains(.paths), destination.withBytes(LinkTarget.isFileAndLine) {
      destination = "./" + destination
    }
    let isUnseen = content.isEmpty && node.type == CMARK_NODE_LINK && dialect.rules.contains(.markup)
    return Inline.Link(
      destination: destination, title: string(bytes(of: cmark_node_get_title(node.pointer))),
      content: isUnseen && destination.hasPrefix("http") ? [.text(destination)] : content)
  }
}
