import Bytes
import CCmark

/// Copies cmark's inline nodes into values.
struct InlineReader {
  /// Deeper spans keep their words and lose their styles, so that no walk of the tree can overflow a stack.
  static let depthLimit = 32

  let dialect: Dialect

  func inlines(in parent: CMarkNode, depth: Int = 0) -> [Inline] {
    var inlines: [Inline] = []
    if depth == Self.depthLimit {
      for node in parent.descendants(entering: { $0.firstChild != nil }) { append(node, to: &inlines, depth: depth) }
      return inlines
    }
    var child = parent.firstChild
    while let node = child {
      append(node, to: &inlines, depth: depth)
      child = node.next
    }
    return inlines
  }

  private func append(_ node: CMarkNode, to inlines: inout [Inline], depth: Int) {
    switch node.type {
    case CMARK_NODE_TEXT:
      // The autolink extension leaves empty nodes around an address.
      let text = node.literal
      if !text.isEmpty { inlines.append(.text(String(bytes: text))) }
    case CMARK_NODE_CODE: inlines.append(.code(String(bytes: node.literal)))
    case CMARK_NODE_HTML_INLINE: inlines.append(.html(String(bytes: node.literal)))
    case CMARK_NODE_SOFTBREAK: inlines.append(dialect.breaksAtNewlines ? .lineBreak : .softBreak)
    case CMARK_NODE_LINEBREAK: inlines.append(.lineBreak)
    case CMARK_NODE_EMPH: inlines.append(.emphasis(self.inlines(in: node, depth: depth + 1)))
    case CMARK_NODE_STRONG: inlines.append(.strong(self.inlines(in: node, depth: depth + 1)))
    case CMARK_NODE_LINK: inlines.append(.link(link(node, depth: depth)))
    case CMARK_NODE_IMAGE: inlines.append(.image(link(node, depth: depth)))
    // The only inline node that the attached extensions add.
    default: inlines.append(.strikethrough(self.inlines(in: node, depth: depth + 1)))
    }
  }

  private func link(_ node: CMarkNode, depth: Int) -> Inline.Link {
    Inline.Link(
      destination: String(bytes: bytes(of: cmark_node_get_url(node.pointer))),
      title: String(bytes: bytes(of: cmark_node_get_title(node.pointer))),
      content: inlines(in: node, depth: depth + 1))
  }
}
