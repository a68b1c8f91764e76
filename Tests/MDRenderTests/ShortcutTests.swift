import MDBytes
import StreamMarkdown
import TestSupport
import Testing

@testable import MDRender

/// What saves time must give what the long way gives.
@Suite struct ShortcutTests {
  private static let fragments =
    [
      " ", " ", "\n", "a", "Name", "return", "if", "é", "1", "0x1F", ".5", "<<END", "END", "<a b=", "</a>", "<!--",
      "-->",
    ]
      + #"""
      " ' ` """ \ # // /* */ -- ( ) { } [ ] < > $ ${ {{ }} @ : ; = + - . , / | % f" r#" <?php ?> <script>
      """#.split(separator: " ").map(String.init)

  @Test(arguments: Language.all.map { String($0.names.prefix { $0 != " " }) })
  func aLexerThatResumesFindsTheTokensOfOneThatStartsAfresh(language: String) throws {
    var generator = SeededGenerator(seed: language.utf8.reduce(0) { $0 + Int($1) })
    for _ in 0..<12 {
      var lineStart = try #require(BuiltInHighlighter().tableLexer(for: language))
      let code = (0..<30).map { _ in generator.pick(Self.fragments) }.joined()
      for line in code.split(separator: "\n") {
        var resuming = lineStart
        var open = ""
        for scalar in line.unicodeScalars {
          open.unicodeScalars.append(scalar)
          let before = resuming.tokens
          let keptCount = open.withBytes { resuming.read($0, isOpen: true) }
          var fresh = lineStart
          try #require(resuming.tokens == fresh.tokens(in: open), "\(open)")
          try #require(resuming.tokens.starts(with: before.prefix(keptCount)), "\(open)")
        }
        _ = lineStart.tokens(in: open)
      }
    }
  }

  @Test func commonScriptsHaveTheWidthsOfTheTable() {
    let printable = Array(UInt32(0x20)..<0x7F) + (0xAE..<0x1_0000)
    #expect(printable.filter { Grapheme.width(of: $0) != Grapheme.lookUpWidth(of: $0) } == [])
  }

  /// Views copy runs all the time.
  @Test func aRunIsSmall() {
    #expect(MemoryLayout<Run>.stride <= 32)
  }
}
