import Testing

@testable import StreamMarkdown

@Suite struct DialectTests {
  private static let departures: [(Dialect.Rules, String, String)] = [
    (.lineBreaks, "a\nb", "p(a⏎b)"),
    (.math, "$a_1*b_1*c$ \\(x\\) $ y = 2 $", "p(m(a_1*b_1*c) m(x) m(y = 2))"),
    (.math, "$$\na\n=\n- b\n$$ c", "p(M(a\n=\n- b) c)"),
    (.math, "\\[\nx\n\n*y*", "p(M(x))p(i(y))"),
    (.math, "- $$\n  x\n- y", "ul(li(p(M(x)))li(p(y)))"),
    (.cjkEmphasis, "**注意：**这是 は**「あ」**と **5%**입", "p(b(注意：)这是 はb(「あ」)と b(5%)입)"),
    (.addressEnds, "http://a.b/c，好", "p(a(http://a.b/c→http://a.b/c)，好)"),
    (.addressEnds, "**http://a.b/c**好", "p(b(a(http://a.b/c→http://a.b/c))好)"),
    (.doubleTilde, "8~10, 2~3 ~~x~~", "p(8~10, 2~3 s(x))"),
    (.literalMarkers, "2*3*4 (a)*(b)*c x**2 y**2", "p(2*3*4 (a)*(b)*c x**2 y**2)"),
    (.literalMarkers, "a/**/*.c b/**/*.h __init__", "p(a/**/*.c b/**/*.h __init__)"),
    (.tags, "H<sub>2</sub><br/><B>x</B> <i>", "p(Hsub(2)⏎b(x) <i>)"),
    (.tags, "<div>\n**a** List<T>", "p(<div>⏎b(a) List<T>)"),
    (.tags, "<host:port>", "p(<host:port>)"),
    (.listNesting, "1. a\n- b\n  c\n2. d\n  1. e", "ol(1(p(a)ul(li(p(b⏎c))))2(p(d)ol(1(p(e)))))"),
    (.listNesting, "1. a\n- b\n  ```\n   x\n  ```", "ol(1(p(a)ul(li(p(b)code( x)))))"),
    (.itemNumbers, "1. a\n4. b\n1. c", "ol(1(p(a))4(p(b))1(p(c)))"),
    (.lenientTables, "- a\n|b|\n|-|\n|c|", "ul(li(p(a)table(((b))((c)))))"),
    (.lenientTables, "|a|b|\n|-|\n|`c|d`|e|f|", "table(((a)(b))((c(c|d))(e|f)))"),
    (.nestedFences, "```md\n```c\nx\n```\ny\n```", "codemd(```c⏎x⏎```⏎y)"),
    (.strictSetext, "a\nb\n---\nc\n==", "p(a⏎b)hr()p(c⏎==)"),
    (.alerts, "> [!tip]\n> a", "tip(p(a))"),
    (.footnotes, "a[^x]\n\n[^x]: b", "p(amark(x))p(note(x) b)"),
    (.citations, "[1][2]\n\n[2]: /u", "p([1]a([2]→/u))p([2]: /u)"),
    (.taskBoxes, "- [ ] a[x]", "ul(lio(p(a[x])))"),
  ]

  @Test(arguments: departures)
  func eachRuleAppliesAndCanBeSwitchedOff(rule: Dialect.Rules, text: String, outline: String) {
    var without = Dialect.chat
    without.rules.remove(rule)
    #expect(MarkdownStream(text, dialect: .chat).finished.outline == outline)
    #expect(MarkdownStream(text, dialect: without).finished.outline != outline)
  }

  @Test(arguments: [
    "$5 and $10", "$5-$10, US$3 or 4$", "$HOME/$USER ${A}${B}", "Price: $$ or $$$", "\\[1\\] \\[your name\\]",
    "`$x$ <b> 2~3~ [^a]`",
    "```\n$$\n<div>\n[1]: /u\n> [!NOTE]\n```", "    1. a\n    - `b|c`",
    "*Titanic*s un**believ**able **/help** __Bold__",
    "[^a-z] [a](http://b.c/~d/$e$/*f*)", "Title\n---", "1. a\n\n- b", "1. a\n  2. b", "> [!NOTE](u)",
    "<http://a.b> <c@d.ef>",
  ])
  func rulesLeaveOtherTextAsGFMReadsIt(text: String) {
    #expect(
      MarkdownStream(text, dialect: .chat).finished.outline == MarkdownStream(text, dialect: .gfm).finished.outline)
  }
}
