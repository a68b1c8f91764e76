import MDChat
import MDRender
import MDView
import StreamMarkdown
import Testing

struct StylingTests {
  private func presentation(of text: String) -> Presentation {
    var presentation = Presentation()
    presentation.update(to: MarkdownStream(parsing: text, dialect: .chat))
    return presentation
  }

  /// The words of the runs that pass a test.
  private func words(in theme: ViewTheme, where passes: (ViewTheme.Look, Presentation.Format) -> Bool) -> [String] {
    presentation(of: "# head\n\nplain**bold**`code`[link](https://example.com)\n").rows.flatMap { row in
      row.runs.filter { passes(theme.look(of: $0, in: row.format), row.format) }.map(\.text)
    }
  }

  @Test func bodyTextKeepsTheColourAroundItUnlessTheThemeHasItsOwn() {
    var theme = ViewTheme.dark
    #expect(words(in: theme) { look, _ in theme.ownColor(of: look) != nil } == ["link"])
    theme.text = 0x112233
    #expect(words(in: theme) { look, _ in theme.ownColor(of: look) == nil } == [])
  }

  @Test func onlyAnotherSizeOrFamilyReplacesTheFontAround() {
    var theme = ViewTheme.light
    #expect(words(in: theme) { !theme.inheritsFont($0, in: $1) } == ["head"])
    theme.codeFont = "Menlo"
    #expect(words(in: theme) { !theme.inheritsFont($0, in: $1) } == ["head", "code"])
  }

  @Test func restylingVisitsEachPlaceOfTheStorageOnce() {
    let presentation = presentation(of: "- 🙂 *a*\n\n~~~\nb\n~~~\n")
    var text = ""
    presentation.forEachRun { run, _, range in
      #expect(range.lowerBound == text.utf16.count)
      text += run.text
      #expect(range.upperBound == text.utf16.count)
    }
    #expect(text == "•\t🙂 a\nb\n")
    #expect(presentation.textRange(ofRows: presentation.rows.indices).count == text.utf16.count)
  }

  @Test func eachOptionChangesTheFingerprint() {
    let changes: [(inout Presentation.Options) -> Void] = [
      { $0.highlighter = nil }, { $0.addresses.schemes = ["https"] }, { $0.showsReasoning = false },
      { $0.toolDetail = .hidden }, { $0.keepsWhole = { _ in true } }, { $0 = .graphical }, { $0.status = .never },
      { $0.translate = { $0.english.uppercased() } }, { _ in }, { _ in },
    ]
    let fingerprints = changes.map { change in
      var options = Presentation.Options()
      change(&options)
      return options.fingerprint
    }
    #expect(Set(fingerprints).count == changes.count - 1)
  }
}
