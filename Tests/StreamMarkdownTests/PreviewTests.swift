import Testing

@testable import StreamMarkdown

@Suite struct PreviewTests {
  @Test(
    arguments: [Dialect.gfm, .chat],
    [
      ("a **bo", "p(a b(bo))"), ("a **bold*", "p(a b(bold))"), ("a **", "p(a)"), ("***x", "p(i(b(x)))"),
      ("a _it", "p(a i(it))"),
      ("~~old", "p(s(old))"), ("run `ls *", "p(run c(ls *))"), ("snake_ca", "p(snake_ca)"), ("2*3", "p(2*3)"),
      ("see [the gui", "p(see the gui)"), ("see [guide](http://a.e", "p(see guide)"), ("![alt](u", "p(alt)"),
      ("cells[3", "p(cells[3)"), ("at http://a.exa", "p(at http://a.exa)"), ("a\n-", "p(a)"), ("#", ""), ("12", ""),
      ("a <b", "p(a)"), ("a &am", "p(a)"), ("a \\", "p(a)"), ("```pyt", ""), ("```c\nx\n``", "codec(x)"), ("- [x", ""),
      ("| Na", "table(((Na)))"), ("|a|b|\n|-", "table(((a)(b)))"), ("a `b\n", "p(a `b)"), ("a [b\n", "p(a [b)"),
      ("**2 * ", "p(b(2 *))"), ("**Note,**te", "p(b(Note,te))"), ("*foo**ba", "p(i(foob(ba)))"),
    ])
  func showsWordsAndHidesMarkers(dialect: Dialect, example: (text: String, outline: String)) {
    #expect(MarkdownStream(example.text, dialect: dialect).outline == example.outline)
  }

  @Test(arguments: [Dialect.gfm, .chat], ["    a\n\n    bc", "- x\n\n      a\n\n      bc", ">     a\n>\n>     bc"])
  func indentedCodeShowsItsLineAfterABlankOneAtOnce(dialect: Dialect, text: String) {
    var stream = MarkdownStream(dialect: dialect)
    for byte in text.utf8 { stream.append([byte]) }
    #expect(stream.blocks.openLeaf?.lines.map(\.text) == ["a", "", "bc"])
  }

  @Test(arguments: [
    ("so $x^", "p(so)"), ("so \\(x", "p(so)"), ("costs $5 and", "p(costs $5 and)"), ("$$\na +", "p(M(a +))"),
    ("$$\na\n$", "p(M(a))"), ("> [!WARN", ""), ("x[^a", "p(x)"), ("<kbd>Ct", "p(kbd(Ct))"), ("def __in", "p(def)"),
    ("**注意：", "p(b(注意：))"),
  ])
  func waitsForWhatTheChatDialectMayRead(text: String, outline: String) {
    #expect(MarkdownStream(text, dialect: .chat).outline == outline)
  }

  @Test(arguments: [
    ("a **bo", "p(a b(bo))", "p(a **bo)"), ("a [b](htt", "p(a [b](htt)", "p(a [b](htt)"),
    ("a $x^", "p(a $x^)", "p(a $x^)"), ("**SELECT *", "p(b(SELECT *))", "p(**SELECT *)"),
    ("**bold*", "p(b(bold))", "p(*i(bold))"),
  ])
  func onlyAnInterruptedStreamKeepsItsOpenSpans(text: String, interrupted: String, finished: String) {
    var stream = MarkdownStream(text, dialect: .chat)
    #expect(stream.finished.outline == finished)
    stream.finish(interrupted: true)
    #expect(stream.outline == interrupted)
  }
}
