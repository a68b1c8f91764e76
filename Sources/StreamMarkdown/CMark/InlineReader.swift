import CCmark
import MDBytes

/// Copies cmark's inline nodes into values.
struct InlineReader {
  let dialect: Dialect
  /// Deeper spans keep their words and lose their styles, so that no walk of the tree can overflow a stack.
  let depthLimit: Int

  func inlines(in parent: CMarkNode, depth: Int = 0) -> [Inline] {
    var inlines: [Inline] = []
    var needsJoining = false
    inlines.reserveCapacity(parent.childCount)
    if depth == depthLimit {
      for node in parent.descendants(entering: { $0.firstChild != nil }) {
        _ = append(node, to: &inlines, depth: depth)
      }
      needsJoining = true
    } else {
      var child = parent.firstChild
      while let node = child {
        if append(node, to: &inlines, depth: depth) { needsJoining = true }
        child = node.next
      }
    }
    return !needsJoining ? inlines : dialect.rules.contains(.tags) ? inlines.pairingTags() : inlines.joiningText()
  }

  /// Returns whether the node held a mark or a tag, which may leave two texts side by side.
  private func append(_ node: CMarkNode, to inlines: inout [Inline], depth: Int) -> Bool {
    switch node.type {
    case CMARK_NODE_TEXT:
      return append(text: node.literal, to: &inlines)

    case CMARK_NODE_CODE: inlines.append(.code(string(node.literal)))
    case CMARK_NODE_HTML_INLINE:
      if !dialect.usesMarks || !node.literal.elementsEqual(InlineRules.addressEnd) {
        inlines.append(.html(string(node.literal)))
      }
      return true
    case CMARK_NODE_SOFTBREAK: inlines.append(dialect.softBreak)
    case CMARK_NODE_LINEBREAK: inlines.append(.lineBreak)
    case CMARK_NODE_EMPH: inlines.append(.emphasis(self.inlines(in: node, depth: depth + 1)))
    case CMARK_NODE_STRONG: inlines.append(.strong(self.inlines(in: node, depth: depth + 1)))
    case CMARK_NODE_LINK: inlines.append(.link(link(node, depth: depth)))
    case CMARK_NODE_IMAGE: inlines.append(.image(link(node, depth: depth)))
    // Extensions get their type numbers at run time.
    case _ where bytes(of: cmark_node_get_type_string(node.pointer)).has("strikethrough", at: 0):
      inlines.append(.strikethrough(self.inlines(in: node, depth: depth + 1)))
    default:
      // swift-cmark's `^[text](attributes)` keeps its text.
      inlines += self.inlines(in: node, depth: depth + 1)
      return true
    }
    return false
  }

  /// Returns whether the text held a mark.
  func append(text: UnsafeBufferPointer<UInt8>, to inlines: inout [Inline]) -> Bool {
    if dialect.usesMarks, Mark.occurs(in: text) {
      inlines.append(markedText: text)
      return true
    }
    // The autolink extension leaves empty nodes around an address.
    if !text.isEmpty { inlines.append(.text(String(bytes: text))) }
    return false
  }

  func string(_ text: UnsafeBufferPointer<UInt8>) -> String {
    dialect.usesMarks && Mark.occurs(in: text) ? String(bytes: Mark.removed(from: text)) : String(bytes: text)
  }

  private func link(_ node: CMarkNode, depth: Int) -> Inline.Link {
    Inline.Link(
      destination: string(bytes(of: cmark_node_get_url(node.pointer))),
      title: string(bytes(of: cmark_node_get_title(node.pointer))),
      content: inlines(in: node, depth: depth + 1))
  }
}
