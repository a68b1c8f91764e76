import Testing

@testable import StreamMarkdown

/// The rules for what models write beyond markdown. The samples are model-written.
@Suite struct ModelWritingTests {
  private static let readings: [(Dialect.Rules, String, String)] = [
    (.bareJSON, "{\n  \"a\": \"\\\"*b*\\\"\"\n\n}\nDone.", "codejson({⏎  \"a\": \"\\\"*b*\\\"\"⏎⏎})p(Done.)"),
    (.bareJSON, "[{\"a\": 1}]\n", "codejson([{\"a\": 1}])"),
    (.bareJSON, "[\"a\", \"b\"]", "codejson([\"a\", \"b\"])"),
    (.bareJSON, "Here:\n[\n  {\n  }\n]\n- a", "p(Here:)codejson([⏎  {⏎  }⏎])ul(li(p(a)))"),
    (
      .bareCode, "Try\ndef f(a):\n\treturn a\n\n\nf(1)\n\nIt is *so*.",
      "p(Try)codepython(def f(a):⏎\treturn a⏎⏎⏎f(1))p(It is i(so).)"
    ),
    (.bareCode, "- a\n\nimport os\n# why\nos.x()\n\n## B", "ul(li(p(a)))codepython(import os⏎# why⏎os.x())h2(B)"),
    (.bareCode, "1. Do\n   int f() {\n     g();\n   }\n2. b", "ol(1(p(Do)code(int f() {⏎  g();⏎}))2(p(b)))"),
    (.bareCode, "<ul>\n  <li>a</li>\n</ul>\nThat is all", "codehtml(<ul>⏎  <li>a</li>⏎</ul>)p(That is all)"),
    (.frontMatter, "---\ntitle: A\ntags:\n- b\n---\nc", "codeyaml(title: A⏎tags:⏎- b)p(c)"),
    (.lenientFences, "- a\n  ```\nif b:\n    c\n  ```\n- d", "ul(li(p(a)code(if b:⏎    c))li(p(d)))"),
    (.lenientFences, "- a\n  ```\n  b\n```\n- d", "ul(li(p(a)code(b))li(p(d)))"),
    (.lenientFences, "```py\ns = '''So:\n```\nb\n```\n'''\n```\nc", "codepy(s = '''So:⏎```⏎b⏎```⏎''')p(c)"),
    (.lenientFences, "```\na\n``` That is all.", "code(a)p(That is all.)"),
    (.lenientFences, "- Run: ```sh\n  a\n  ```", "ul(li(p(Run:)codesh(a)))"),
    (.lenientLists, "1. > 5 kg\n\n>= 3", "ol(1(p(> 5 kg)))p(>= 3)"),
    (.lenientLists, "- a\n\n      - b\n        - c\n      - d", "ul(li(p(a)ul(li(p(b)ul(li(p(c))))li(p(d)))))"),
    (.lenientLists, "• a\n  – b\n• c", "p(• a⏎\u{A0}\u{A0}– b⏎• c)"),
    (.lenientLists, "• a\n  - b\n• c", "p(• a)ul(li(p(b)))p(• c)"),
    (
      .lenientEmphasis, "**Why?**Because a ** big bed** or **the pot **, so",
      "p(b(Why?)Because a b(big bed) or b(the pot ), so)"
    ),
    (.lenientEmphasis, "**One****Two** and **un****done**", "p(b(One⏎Two) and b(undone))"),
    (
      .paths, "C:\\My Files\\.a\\_b, \\\\host\\c$\\*.d and %TEMP%\\.e",
      "p(C:\\My Files\\.a\\_b, \\\\host\\c$\\*.d and %TEMP%\\.e)"
    ),
    (.paths, "[a](my notes/b (1).md) [c](C:\\d\\.e)", "p(a(a→my notes/b (1).md) a(c→C:\\d\\.e))"),
    (.citationMarks, "a【4:0†source】【4:2†b.pdf】【F:c/d.py†L3-L9】", "p(amark(0)mark(b.pdf)mark(d.py))"),
    (
      .citationMarks, "\u{E200}entity\u{E202}[\"city\",\"Lyon\"]\u{E201}. :contentReference[oaicite:3]{index=3}",
      "p(Lyon. mark(3))"
    ),
    (.bareMath, "So \\boxed{\\frac{1}{2}}, n \\mid k_{t-1}", "p(So m(\\boxed{\\frac{1}{2}}), n m(\\mid) km(_{t-1}))"),
    (.bareMath, "```math\n$$a\n\n- b$$\n```\nc", "p(M(a\n- b))p(c)"),
    (
      .bareMath, "```math\n$$a$$ (1)\n\\[b \\\\[2pt] c\\]\n$$d$$\n``` Then go on.",
      "p(M(a (1))⏎M(b \\\\[2pt] c)⏎M(d))p(Then go on.)"
    ),
    (.bareMath, "> ```Math\n> a\n> >\n> b\n\nc", "quote(p(M(a\n>\nb)))p(c)"),
    (.math, "\\begin{cases}\na\n- b\n\\end{cases} c", "p(M(\\begin{cases}\na\n- b\n\\end{cases}) c)"),
    (.markup, "<details><summary>A</summary>\n\nb\n</details>\nc", "details(p(b(A))p(b))p(c)"),
    (.markup, "<div align=\"center\">A</div>\n<!---->\nb<!-- -->c", "p(A)p(bc)"),
    (.markup, "A: <ol><li>*a*</li> <li>b</li></ol> c", "p(A: ⏎1. i(a)⏎2. b⏎c)"),
    (.markup, "<a href='https://a.b/c'>d [e]</a>", "p(a(d [e]→https://a.b/c))"),
    (.tags, "<strong>a</strong> <em>b</em>", "p(b(a) i(b))"),
    (.thinkTags, "So it is 12.</think># Twelve", "p(So it is 12.)h1(Twelve)"),
    (.lenientTables, "|a|b|\n|-|-|\n|c|d:\n- e |\n|f|g|\nAnd h", "table(((a)(b))((c)(d:))(()(• e))((f)(g)))p(And h)"),
    (.itemNumbers, "9. a\n5. b\n1. c", "ol(9(p(a))5(p(b))1(p(c)))"),
    (.itemNumbers, "3. a\n2. b\n4. c\n1. d", "ol(3(p(a))2(p(b))4(p(c))1(p(d)))"),
    (.itemNumbers, "1. a\n2. b\n2. c\n4. d", "ol(1(p(a))2(p(b))2(p(c))4(p(d)))"),
    (.lenientLists, "1. a\n\nThen.\n2. b\n\t- c", "ol(1(p(a)))p(Then.)ol(2(p(b)ul(li(p(c)))))"),
    (.lenientLists, "*     North quay", "ul(li(p(North quay)))"),
    (.lenientLists, "A\n\n    * **b**\n        * c\n    * **d**", "p(A)ul(li(p(b(b))ul(li(p(c))))li(p(b(d))))"),
    (.lenientHeadings, "##\u{3000}概要", "h2(概要)"),
    (.lenientTables, "| a | b | |---|---| | c | d |", "table(((a)(b))((c)(d)))"),
    (.lenientTables, "| a | b |\n|---+---|\n| c | d |", "table(((a)(b))((c)(d)))"),
    (.lenientFences, "• a\n     ```sh\n     b\n       c\n     ```\nd", "p(• a)codesh(b⏎  c)p(d)"),
    (.controlMarkup, "So <cite index=\"1\">it is</cite>.", "p(So it is.)"),
    (.controlMarkup, "::inbox-item{title=\"Done\" id=4 summary=\"All well\"}", "p(Done · All well)"),
    (.markup, "<img src=\"https://a.b/c.png\" width=3 alt=\"d\">", "p(a(d→https://a.b/c.png))"),
    (.math, "$$\na \\\\\n\n\\frac{b}{c}\n$$", "p(M(a \\\\\n\\frac{b}{c}))"),
    (.strictSetext, "It all went very well.\n---", "p(It all went very well.)hr()"),
  ]

  @Test(arguments: readings)
  func eachRuleAppliesAtAnyCutAndCanBeSwitchedOff(rule: Dialect.Rules, text: String, outline: String) {
    var without = Dialect.chat
    without.rules.remove(rule)
    var trickled = MarkdownStream()
    for byte in text.utf8 { trickled.append([byte]) }
    #expect(MarkdownStream(text, dialect: .chat).finished.outline == outline)
    #expect(trickled.finished.outline == outline)
    #expect(MarkdownStream(text, dialect: without).finished.outline != outline)
  }

  @Test(arguments: [
    "{\"a\": 1} is an object.", "[\"Title\"](u)", "[1, 2] are close.", "{name} goes here", "a\n\n{\"a\": 1}", "{\n\nx",
    "[",
    "def is a keyword:", "import taxes rose", "class size matters:", "if x > 0:\n- a", "for all n in the set S:",
    "from here, import it", "with care (and time):", "Write function f(x) and then stop {", "let x = 5",
    "---\n\nkey: a", "---\nNote: a\n\nb", "---", "a\n\n---\nkey: a",
    "Start a block with ```python", "```py\n\"\"\"\nx\n```\na", "```\na\n```python\nb\n```", "- a\n  ```\n  b\n- c",
    "- > Quoted words", "> 25 years ago", "- a\n\n      key:\n      - b", "    - a\n    - b", "• a\n• b",
    "  • a\n  • b",
    "f(**a, **b) or x ** y or 2 ** 3", "base ** exponent and a ** b", "**card 1234****5678**",
    "C:\\\\a\\\\b and a\\_b and 5\\*6", "[a](b c) and f[1](x y.z)", "【注意】 and a†b and a:codex",
    "Put it in \\boxed{} or use \\frac{a}{b}. The \\alpha key, user_{id}, HEAD^{tree}, a\\n",
    "Use \\begin{align} and \\end{align}.",
    "\\begin{itemize}", "<details> is an element.", "<div class=\"a\">\n\nb\n\n</div>", "<!-- a note -->",
    "Put each <li> in a <ul>, as <a href=\"#\">a</a> does.", "Both <strong> and </strong> are tags.",
    "The </think> tag ends it.", "It ends in `a.</think>`", "Use <think>.\n</think>", "1. a\n1. b\n1. c",
    "Acme Inc.\n---", "温度为 T*，得到 Q* 约为", "The year was\n1984. It rained.", "#\u{A0}1 in sales", "| a | b | c | d |",
    "The <cite> tag, or <cite>Emma</cite>.", "Write :inbox-item and a::b{c}", "-     1 + x", "`C:\\` and `D:\\`",
    "1. One\n\n────────────────────\n2. Two", "Use <img src=\"logo.png\"> here.",
  ])
  func textThatOnlyLooksLikeItIsLeftAlone(text: String) {
    var plain = Dialect.gfm
    plain.rules = [.lineBreaks, .tags, .literalMarkers]
    #expect(
      MarkdownStream(text, dialect: .chat).finished.outline == MarkdownStream(text, dialect: plain).finished.outline)
  }

  @Test(arguments: [
    "$30, 25$", "\"$@\" and \"$*\"", "$#, $@", "grep \"^$host.*$\"", "$80 / 65$", "\\[[a-z]+\\] or \\(\\d+\\)",
  ])
  func pricesParametersAndPatternsKeepEveryCharacter(text: String) {
    #expect(MarkdownStream(text, dialect: .chat).finished.outline == "p(\(text))")
  }
}
