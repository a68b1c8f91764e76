import Bytes
import CCmark

private let cmarkLock = ProcessLock()

/// Runs a call that writes cmark's global state: registering extensions, or `cmark_parser_finish`.
package func withExclusiveCMark<Result>(_ body: () -> Result) -> Result {
  cmarkLock.withLock(body)
}

/// One run of cmark-gfm, with access to the tree between its block pass and its inline pass.
final class CMarkSession {
  /// cmark's number for the first line fed, which follows the blank one that finds the root.
  static let firstLineNumber = 2

  nonisolated(unsafe) private static let gitHubExtensions = withExclusiveCMark {
    cmark_gfm_core_extensions_ensure_registered()
    let names: [String] = ["table", "strikethrough", "autolink", "tasklist"]
    return names.compactMap { cmark_find_syntax_extension($0) }
  }

  /// Holds the parser and the tree, which therefore need no freeing. A session stays on the thread that made it.
  private let arena = Arena()
  private let parser = cmark_parser_new_with_mem(CMARK_OPT_DEFAULT, Arena.allocator)
  private let observer = cmark_syntax_extension_new("observer")

  private(set) var root: CMarkNode?
  /// Where the text starts in the line last fed, if that is a line of a paragraph or table.
  private(set) var textColumn: Int?

  init(dialect: Dialect) {
    // cmark shows its unfinished tree only to an extension, so one watches each line and opens nothing.
    cmark_syntax_extension_set_private(observer, Unmanaged.passUnretained(self).toOpaque(), nil)
    cmark_syntax_extension_set_open_block_func(observer) { observer, _, parser, container, _, _ in
      let session = Unmanaged<CMarkSession>.fromOpaque(cmark_syntax_extension_get_private(observer))
      session.takeUnretainedValue().observe(container, column: Int(cmark_parser_get_first_nonspace(parser)))
      return nil
    }
    cmark_parser_attach_syntax_extension(parser, observer)
    if dialect.hasGitHubExtensions {
      for syntax in Self.gitHubExtensions { cmark_parser_attach_syntax_extension(parser, syntax) }
    }
    // Also keeps cmark from eating a byte order mark in the middle of the document.
    cmark_parser_feed(parser, "\n", 1)
  }

  deinit {
    cmark_syntax_extension_free(cmark_get_default_mem_allocator(), observer)
  }

  private func observe(_ container: NodePointer?, column: Int) {
    if root == nil { root = CMarkNode(container) }
    if textColumn == nil { textColumn = column }
  }

  /// Runs the block pass on whole lines.
  func feed(_ lines: ArraySlice<UInt8>) {
    textColumn = nil
    lines.withUnsafeBytes {
      guard let start = $0.baseAddress, !$0.isEmpty else { return }
      cmark_parser_feed(parser, start.assumingMemoryBound(to: CChar.self), $0.count)
    }
  }

  /// Closes every block and runs the inline pass.
  func finish() {
    root = CMarkNode(withExclusiveCMark { cmark_parser_finish(parser) })
  }
}

/// Whether the installed cmark-gfm writes strong text within strong text with one tag, as its later releases do.
package let cmarkMergesNestedStrong = !Array(cmarkHTML(of: Array("****a****".utf8), dialect: .commonmark).utf8)
  .contains(text: "<strong><strong>")

/// cmark-gfm's own HTML of a whole text, with no limit and no rule.
package func cmarkHTML(of text: [UInt8], dialect: Dialect) -> String {
  let session = CMarkSession(dialect: dialect)
  session.feed(text[...])
  session.finish()
  return withExtendedLifetime(session) {
    String(bytes: bytes(of: cmark_render_html(session.root?.pointer, CMARK_OPT_UNSAFE, nil)))
  }
}
