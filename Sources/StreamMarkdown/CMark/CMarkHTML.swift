import CCmark
import MDBytes

/// Whether the installed cmark-gfm writes strong text within strong text with one tag, as its later releases do.
package let cmarkMergesNestedStrong = !Array(cmarkHTML(of: Array("****a****".utf8), dialect: .commonmark).utf8)
  .contains(text: "<strong><strong>")

/// cmark-gfm's own HTML of a whole text, with no limit and no rule.
package func cmarkHTML(of text: [UInt8], dialect: Dialect) -> String {
  CMarkSession.run(dialect: dialect) { session in
    text.withUnsafeBufferPointer(session.feed)
    session.finishWithSpans()
    return String(bytes: bytes(of: cmark_render_html(session.root?.pointer, CMARK_OPT_UNSAFE, nil)))
  }
}
