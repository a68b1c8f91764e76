import CCmark
import MDBytes

// swift-cmark's module shows the node's fields, and the system's headers do not.
#if canImport(cmark_gfm)
  package typealias NodePointer = UnsafeMutablePointer<cmark_node>
#else
  package typealias NodePointer = OpaquePointer
#endif

/// A node of a cmark tree. It is valid only within the ``CMarkSession`` that made it.
struct CMarkNode {
  struct Siblings: Sequence, IteratorProtocol {
    var node: CMarkNode?

    mutating func next() -> CMarkNode? {
      defer { node = node?.next }
      return node
    }
  }

  let pointer: NodePointer

  init?(_ pointer: NodePointer?) {
    guard let pointer else { return nil }
    self.pointer = pointer
  }

  var type: cmark_node_type { cmark_node_get_type(pointer) }
  var firstChild: CMarkNode? { CMarkNode(cmark_node_first_child(pointer)) }
  var lastChild: CMarkNode? { CMarkNode(cmark_node_last_child(pointer)) }
  var next: CMarkNode? { CMarkNode(cmark_node_next(pointer)) }
  var previous: CMarkNode? { CMarkNode(cmark_node_previous(pointer)) }

  var children: Siblings { Siblings(node: firstChild) }

  /// Lines count from zero, without the blank line that opens every session. Negative if cmark gave none.
  var startLine: Int { Int(cmark_node_get_start_line(pointer)) - CMarkSession.firstLineNumber }
  /// The line before the one that closed the block, or the last line. A fence or a setext heading reports one more.
  var endLine: Int { Int(cmark_node_get_end_line(pointer)) - CMarkSession.firstLineNumber }
  /// The block's first byte within its line.
  var startColumn: Int { Int(cmark_node_get_start_column(pointer)) - 1 }

  var literal: UnsafeBufferPointer<UInt8> { bytes(of: cmark_node_get_literal(pointer)) }

  /// The text of a paragraph, heading or cell before inline parsing, without its containers' prefixes.
  var content: UnsafeBufferPointer<UInt8> { bytes(of: cmark_node_get_string_content(pointer)) }

  var hasContent: Bool { cmark_node_get_string_content(pointer)?.pointee ?? 0 != 0 }

  func setContent(_ text: [UInt8]) {
    withUnsafeTemporaryAllocation(of: UInt8.self, capacity: text.count + 1) { buffer in
      buffer[buffer.initialize(fromContentsOf: text)] = 0
      buffer.withMemoryRebound(to: CChar.self) { _ = cmark_node_set_string_content(pointer, $0.baseAddress) }
    }
  }

  /// Whether this is a node that holds any kind of block. A table is not: it holds rows.
  var holdsBlocks: Bool {
    let type = type
    return type == CMARK_NODE_ITEM || type == CMARK_NODE_LIST || type == CMARK_NODE_BLOCK_QUOTE
      || type == CMARK_NODE_DOCUMENT
  }

  var isTable: Bool { isExtension(named: "table") }
  var isStrikethrough: Bool { isExtension(named: "strikethrough") }

  /// Extensions get their type numbers at run time, and only their names are public.
  @inline(__always) private func isExtension(named name: StaticString) -> Bool {
    guard cmark_node_get_syntax_extension(pointer) != nil else { return false }
    let type = bytes(of: cmark_node_get_type_string(pointer))
    return type.count == name.utf8CodeUnitCount && type.has(name, at: 0)
  }

  var isFenced: Bool {
    var length: Int32 = 0
    var offset: Int32 = 0
    var character: CChar = 0
    return cmark_node_get_fenced(pointer, &length, &offset, &character) != 0
  }

  /// The deepest block at the end of the tree.
  var lastBlock: CMarkNode {
    var node = self
    while node.holdsBlocks, let last = node.lastChild { node = last }
    return node
  }

  /// The descendants at which `entering` stops, in order. Walks without recursion: cmark nests without limit.
  func descendants(entering: (CMarkNode) -> Bool) -> [CMarkNode] {
    var found: [CMarkNode] = []
    var pending = Array(children.reversed())
    while let node = pending.popLast() {
      if entering(node) { pending += node.children.reversed() } else { found.append(node) }
    }
    return found
  }
}
