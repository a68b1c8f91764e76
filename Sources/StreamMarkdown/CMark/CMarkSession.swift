import CCmark
import MDBytes

private let cmarkLock = ProcessLock()

/// Runs a call that uses cmark's global state: registering extensions, or the inline pass.
package func withExclusiveCMark<Result>(_ body: () -> Result) -> Result {
  cmarkLock.withLock(body)
}

/// One run of cmark-gfm, with access to its tree while that grows.
struct CMarkSession {
  /// What the observer has seen.
  private struct Sight {
    var root: CMarkNode?
    var textColumn: Int?
  }

  /// cmark's number for the first line fed, which follows the blank one that finds the root.
  static let firstLineNumber = 2

  private static let sights = ThreadLocalMemory(size: MemoryLayout<Sight>.size)
  private static var sight: UnsafeMutablePointer<Sight> { sights.start.assumingMemoryBound(to: Sight.self) }

  nonisolated(unsafe) private static let extensions = withExclusiveCMark {
    cmark_gfm_core_extensions_ensure_registered()
    return (
      blocks: [cmark_find_syntax_extension("table"), cmark_find_syntax_extension("tasklist")],
      spans: [cmark_find_syntax_extension("strikethrough"), cmark_find_syntax_extension("autolink")]
    )
  }

  /// cmark shows its unfinished tree only to an extension, so this one watches each line and opens nothing.
  nonisolated(unsafe) private static let observer = {
    let observer = cmark_syntax_extension_new("observer")
    cmark_syntax_extension_set_open_block_func(observer) { _, _, parser, container, _, _ in
      let sight = CMarkSession.sight
      if sight.pointee.root == nil { sight.pointee.root = CMarkNode(container) }
      if sight.pointee.textColumn == nil { sight.pointee.textColumn = Int(cmark_parser_get_first_nonspace(parser)) }
      return nil
    }
    // It also keeps the inline pass away from any node that it is set on.
    cmark_syntax_extension_set_contains_inlines_func(observer) { _, _ in 0 }
    return observer
  }()

  private let parser = cmark_parser_new_with_mem(CMARK_OPT_DEFAULT, Arena.allocator)
  private let hasGitHubExtensions: Bool
  private let sight = Self.sight

  /// The parser and its tree live until `body` returns. It must start no other session.
  static func run<Result>(dialect: Dialect, _ body: (CMarkSession) -> Result) -> Result {
    Arena.open()
    defer { Arena.close() }
    return body(CMarkSession(dialect: dialect))
  }

  private init(dialect: Dialect) {
    hasGitHubExtensions = dialect.hasGitHubExtensions
    sight.initialize(to: Sight())
    cmark_parser_attach_syntax_extension(parser, Self.observer)
    if hasGitHubExtensions {
      for syntax in Self.extensions.blocks { cmark_parser_attach_syntax_extension(parser, syntax) }
    }
    // Also keeps cmark from eating a byte order mark in the middle of the document.
    cmark_parser_feed(parser, "\n", 1)
  }

  var root: CMarkNode? { sight.pointee.root }

  /// Where the text starts in the line last fed, if that is a line of a paragraph or table.
  var textColumn: Int? { sight.pointee.textColumn }

  /// Runs the block pass on whole lines.
  func feed(_ lines: Bytes) {
    sight.pointee.textColumn = nil
    guard let start = lines.baseAddress, !lines.isEmpty else { return }
    cmark_parser_feed(parser, UnsafeRawPointer(start).assumingMemoryBound(to: CChar.self), lines.count)
  }

  /// Closes every block, and leaves the text of each leaf unread. This touches nothing that threads share.
  func finishBlocks() {
    if let root { Self.muteLeaves(under: root) }
    cmark_parser_finish(parser)
  }

  /// Closes every block and runs the inline pass.
  func finishWithSpans() {
    if hasGitHubExtensions {
      for syntax in Self.extensions.spans { cmark_parser_attach_syntax_extension(parser, syntax) }
    }
    sight.pointee.root = CMarkNode(withExclusiveCMark { cmark_parser_finish(parser) })
  }

  /// Runs the inline pass on each text, and returns the nodes that hold the outcome.
  func parseInlines(of texts: [[UInt8]], definitions: [UInt8]) -> [CMarkNode?] {
    // Headings carry the texts, since cmark would look for definitions in a paragraph.
    let leaves = texts.map { text in
      "#\n".withBytes(feed)
      root?.lastChild?.setContent(text)
      return root?.lastChild
    }
    if !definitions.isEmpty {
      // Later releases of cmark let references add only as much as they were fed, or else 100,000 bytes.
      (String(repeating: "x", count: definitions.count) + "\n").withBytes(feed)
      root?.lastChild?.setContent(definitions)
    }
    finishWithSpans()
    return leaves
  }

  private static func muteLeaves(under parent: CMarkNode) {
    for node in parent.children {
      if node.firstChild != nil {
        muteLeaves(under: node)
      } else if node.type != CMARK_NODE_ITEM {
        cmark_node_set_syntax_extension(node.pointer, observer)
      }
    }
  }
}
