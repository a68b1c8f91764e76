import TestSupport
import Testing

@testable import StreamMarkdown

@Suite struct CustomSpanTests {
  private static let dialect = {
    var dialect = Dialect.chat
    dialect.spans = [.prefixed("@", name: "at"), .delimited("【", "】", name: "ref"), .tag("cite")]
    return dialect
  }()

  @Test(arguments: [
    ("hi @_some_user_.", "p(hi at(_some_user_).)"), ("a@b and @ c", "p(a@b and @ c)"), ("`@a` $@b$", "p(c(@a) m(@b))"),
    ("**好【4:0†*s*】**", "p(b(好ref(4:0†*s*)))"), ("【a\nb】", "p(【a⏎b】)"), ("【a `b】`", "p(【a c(b】))"),
    ("<cite id=\"3\">a</cite>", "p(cite(3:a))"), ("a<cite id='3'/>b", "p(acite(3:)b)"), ("<citex>", "p(<citex>)"),
    ("<cite id=1> a <cite id=2>b</cite>", "p(cite(1:) a cite(2:b))"), ("```\n@a\n```", "code(@a)"),
    ("@a &amp; @b", "p(at(a) & at(b))"),
  ])
  func areFoundHoweverTheTextIsCut(text: String, outline: String) {
    #expect(MarkdownStream(parsing: text, dialect: Self.dialect).outline == outline)
    var stream = MarkdownStream(dialect: Self.dialect)
    for byte in text.utf8 { stream.append([byte]) }
    stream.finish()
    #expect(stream.outline == outline)
  }

  @Test(arguments: ["a @som", "a @", "a 【4:0 b", "a <ci", "a <cite id=\"3", "a <cite>b c", "a <cite>b</ci"])
  func waitWhileTheyAreOpen(text: String) {
    #expect(MarkdownStream(text, dialect: Self.dialect).outline == "p(a)")
  }

  @Test func aCaretBeforeALinkReachesCMarkEscaped() {
    var scanner = InlineScanner(grammar: InlineGrammar(dialect: .gfm, limits: Limits()))
    "See^[the doc](url) x".withBytes { bytes in
      scanner.scanDecided(bytes)
      let handover = Handover(Stretch(bytes: bytes, range: bytes.indices, tokens: scanner.tokens[...]))
      #expect(String(decoding: handover.text, as: UTF8.self) == "See\\^[the doc](url) x")
    }
  }
}
