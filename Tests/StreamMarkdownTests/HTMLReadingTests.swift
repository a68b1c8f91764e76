import TestSupport
import Testing

@testable import StreamMarkdown

/// The HTML that READMEs hold. The samples are model-written.
@Suite struct HTMLReadingTests {
  private func outline(of text: String, in dialect: Dialect) -> String {
    let replay = Replay(text.cut(every: 1), dialect: dialect)
    #expect(replay.faults == [])
    #expect(replay.stream.blocks == MarkdownStream(text, dialect: dialect).finished.blocks)
    return replay.stream.outline
  }

  @Test(arguments: [
    (
      "<h2 align=\"center\">\n  <img src=\"a.png\"\n    alt=\"A\">\n  <br>\n  Kiln\n</h2>\nb", "h2(a(A→a.png)⏎Kiln)p(b)"
    ),
    ("<p align=\"center\">\n    <a href=\"#a\">\n      <b> A </b>\n    </a>\n</p>", "p(a(b(A)→#a))"),
    ("<picture>\n<source srcset=\"d.png\">\n<img src=\"l.png\" alt=\"A\">\n</picture>", "p(a(A→l.png))"),
    ("<a href=\"https://a.b\"><img src=\"c.svg\" alt=\"C\"></a>", "p(a(a(C→c.svg)→https://a.b))"),
    ("# A <a name=\"a\"></a>\n<a id=\"b\"></a>\nc", "h1(A)p(c)"),
    ("<details><summary>A</summary>b</details>c", "details(p(b(A))p(b))p(c)"),
    ("<details open>\n<summary>\nA\n</summary>\n\n- b\n\n```\n\tc\n```", "open(p(b(A))ul(li(p(b)))code(\tc))"),
    ("- <details><summary>A</summary>\n\n  b\n- c", "ul(li(details(p(b(A))p(b)))li(p(c)))"),
    (
      "<details><summary>A</summary>\n<details><summary>B</summary>\nc\n</details>\nd\n</details>\ne",
      "details(p(b(A))details(p(b(B))p(c))p(d))p(e)"
    ),
    ("<details>\n\na\n\n</details>", "p(a)"),
    ("<details><summary>Why a <div>?</summary>", "details(p(b(Why a <div>?)))"),
  ])
  func whatLaysOutAnAnswerIsReadEverywhere(text: String, expected: String) {
    #expect(outline(of: text, in: .chat) == expected)
    #expect(outline(of: text, in: .chat.forDocuments) == expected)
  }

  @Test(arguments: [
    ("<table>\n<tr><th>A</th><th>B</th></tr>\n\n<tr>\n<td>c|d<td>e</tr>\n</table>", "table(((A)(B))((c|d)(e)))"),
    ("<table><tr><td>A</td><td>\n\n```\nb\n```\n\n</td></tr></table>", "p(A)code(b)"),
    ("<ol start=\"3\">\n<li>a\n<ul><li>b</li></ul>\n<li>c\n</ol>", "ol(3(p(a)ul(li(p(b))))4(p(c)))"),
    ("a <code>b&lt;`</code> <a href=\"c.md\">d\ne</a>", "p(a c(b<`) a(d e→c.md))"),
    ("a\n<!-- b\n\nc -->\nd <!-- e --> f", "p(a)p(d f)"),
    ("<p>a</p><hr><blockquote>\n\nb\n\n</blockquote>", "p(a)hr()quote(p(b))"),
    ("<pre lang=\"sh\"><code>a &amp;\n\n  b\n</code></pre>", "codesh(a &⏎⏎  b)"),
    ("|a|\n|-|\n|<p>b</p><ol><li>c</li></ol>|", "table(((a))((b⏎1. c)))"),
    ("[a][1]\n\n[1]: /b", "p(a(a→/b))"),
  ])
  func theRestIsReadOnlyInADocument(text: String, expected: String) {
    #expect(outline(of: text, in: .chat.forDocuments) == expected)
    #expect(outline(of: text, in: .chat) != expected)
  }

  @Test(arguments: [
    "Put a <div> in `<p>x</p>` or \\<hr>, as List<T> does.", "<!-- a", "<img src=\"a\"", "```\n<p>a</p>\n```",
  ])
  func whatIsMentionedOrNeverEndsStaysInADocument(text: String) {
    #expect(outline(of: text, in: .chat.forDocuments) == outline(of: text, in: .chat))
  }

  @Test func plainDialectsReadDocumentsAsTheyAre() {
    #expect(Dialect.gfm.forDocuments == .gfm)
  }

  @Test func tagsInAnyOrderLoseNoWord() {
    let fault = AwkwardMarkdown.firstFault(among: 400, madeBy: AwkwardHTML.document) { text, seed in
      // These hold words that are meant not to show.
      guard !text.contains("<!--"), !text.contains("<img\n") else { return nil }
      let shown = MarkdownStream(text, dialect: seed % 3 == 0 ? .chat : .chat.forDocuments).finished.outline
      return shown.ranges(of: "word").count >= text.ranges(of: "word").count ? nil : shown
    }
    #expect(fault == nil)
  }
}
