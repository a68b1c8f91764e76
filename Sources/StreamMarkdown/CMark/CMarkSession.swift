import Bytes
import CCmark

private let cmarkLock = ProcessLock()

/// Runs a call that writes cmark's global state: registering extensions, or `cmark_parser_finish`.
package func withExclusiveCMark<Result>(_ body: () -> Result) -> Result {
  cmarkLock.withLock(body)
}

/// One run of cmark-gfm, with access to the tree between its block pass and its inline pass.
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
  func feed(_ lines: UnsafeBufferPointer<UInt8>) {
    sight.pointee.textColumn = nil
    guard let start = lines.baseAddress, !lines.isEmpty else { return }
    cmark_parser_feed(parser, UnsafeRawPointer(start).assumingMemoryBound(to: CChar.self), lines.count)
  }

  /// Closes every block and runs the inline pass.
  ///
  /// - Parameter hasSpans: False if no leaf holds more than a letter. Then cmark touches nothing that threads share.
  func finish(hasSpans: Bool = true) {
    if hasSpans, hasGitHubExtensions {
      for syntax in Self.extensions.spans { cmark_parser_attach_syntax_extension(parser, syntax) }
    }
    sight.pointee.root = CMarkNode(
      hasSpans ? withExclusiveCMark { cmark_parser_finish(parser) } : cmark_parser_finish(parser))
  }

}

/// Whether the installed cmark-gfm writes strong text within strong text with one tag, as its later releases do.
package let cmarkMergesNestedStrong = !Array(cmarkHTML(of: Array("****a****".utf8), dialect: .commonmark).utf8)
  .contains(text: "<strong><strong>")

/// cmark-gfm's own HTML of a whole text, with no limit and no rule.
package func cmarkHTML(of text: [UInt8], dialect: Dialect) -> String {
  CMarkSession.run(dialect: dialect) { session in
    text.withUnsafeBufferPointer(session.feed)
    session.finish()
    return String(bytes: bytes(of: cmark_render_html(session.root?.pointer, CMARK_OPT_UNSAFE, nil)))
  }
}
