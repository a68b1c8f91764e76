import MDRender
import Testing

@Suite struct CodeAndMathTests {
  /// Each token in brackets, after the first letter of its kind.
  private func marked(_ code: String, language: String) -> String {
    RunBuilder().runs(of: firstBlock(of: "````\(language)\n\(code)\n````")).map { run in
      run.token.map { "\($0.rawValue.prefix(1))[\(run.text)]" } ?? run.text
    }.joined()
  }

  @Test(arguments: [
    ("python", "if x: f'a{1}' # c\n'''a\n#b'''", "k[if] x: s[f'a{]n[1]s[}'] c[# c]\ns['''a]\ns[#b''']"),
    (
      "sh", "echo a#b \"$(ls)\" # c\ncat <<EOF\n#x\nEOF",
      "k[echo] a#b s[\"$(]f[ls]s[)\"] c[# c]\nf[cat] s[<<EOF]\ns[#x]\ns[EOF]"
    ),
    ("console", "$ echo 'a'\nit's", "k[$ echo] s['a']\nit's"),
    ("JS", "a = /'/; b / 2 // c", "a = s[/'/]; b / n[2] c[// c]"),
    ("rust", "&'a 'b' /* /* c */ */", "&p['a] s['b'] c[/* /* c */ */]"),
    ("swift", "\"a\\(b(1))\"", "s[\"a\\(]f[b](n[1])s[)\"]"),
    ("html", "<a b=\"c\">it's<!-- d -->", "k[<a] p[b]=s[\"c\"]k[>]it'sc[<!-- d -->]"),
    ("json", "{\"a\": \"b\"}", "{p[\"a\"]: s[\"b\"]}"),
    ("sql", "Select 'a' -- b", "k[Select] s['a'] c[-- b]"),
    ("matlab", "a' * 'b' % c", "a' * s['b'] c[% c]"),
    ("diff", "+a\n-b", "i[+a]\nd[-b]"),
    ("unknown", "if 'a'", "if 'a'"),
  ])
  func codeIsReadLineByLineWithCarriedState(language: String, code: String, tokens: String) {
    #expect(marked(code, language: language) == tokens)
  }

  @Test func aHostsHighlighterCannotLoseOrSplitText() {
    struct Wild: Highlighter, LineLexer {
      func lexer(for language: String) -> (any LineLexer)? { self }
      func tokens(in line: String) -> [CodeToken] {
        [0..<1, 2..<3, 0..<3, 3..<99].map { CodeToken(.string, range: $0) }
      }
    }
    var options = HTMLOptions()
    options.highlighter = Wild()
    #expect(
      HTMLRenderer(options: options).output(for: "```x\néab\n```").contains("é<span class=\"tok-string\">a</span>b"))
  }

  @Test(arguments: [
    ("1/\\frac{a}{b}", "1/(a/b)"), ("a\\div\\frac{b}{c}", "a ÷ (b/c)"), ("{x^2}^3", "(x²)³"),
    ("\\frac{\\sin x}{2}", "(sin x)/2"),
    ("\\sin\\frac{x}{2}", "sin (x/2)"), ("\\frac{n}{2}!", "(n/2)!"), ("x\\sqrt[5]{y}", "x ⁵√y"),
    ("2\\frac{3}{11}", "2 3/11"), ("\\boxed{1, 2}", "1, 2"),
    ("-x^2 + y_{10}", "−x² + y₁₀"), ("\\frac{a+b}{2c}", "(a + b)/(2c)"), ("\\frac{a}{b}x", "(a/b)x"),
    ("e^{i\\pi}", "e^(iπ)"),
    ("\\sqrt{x^2}", "√(x²)"), ("\\sin x \\cos(y)", "sin x cos(y)"), ("5 \\text{ kg}", "5 kg"), ("a \\not= b", "a ≠ b"),
    ("{n \\choose k}", "C(n, k)"), ("\\begin{pmatrix}1&2\\\\3&4\\end{pmatrix}", "(1, 2; 3, 4)"),
    ("\\alpha + \\nosuch", "\\alpha + \\nosuch"), ("\\frac{a}{", "\\frac{a}{"),
  ])
  func aFormulaIsConvertedWholeOrNotAtAll(tex: String, text: String) {
    #expect(plain("\\(\(tex)\\)") == text + "\n")
  }

  @Test func aDisplayFormulaThatIsTooWideBreaksBeforeARelation() {
    #expect(plain("$$abcdef = ghijkl = mn$$", width: 18) == "  abcdef = ghijkl\n   = mn\n")
  }

  @Test func mathMLCarriesItsTeX() {
    let math =
      "<mrow><msup><mi>x</mi><mn>2</mn></msup></mrow><annotation encoding=\"application/x-tex\">x^2</annotation>"
    #expect(HTMLRenderer().output(for: "$x^2$") == "<p><math><semantics>\(math)</semantics></math></p>\n")
  }
}
