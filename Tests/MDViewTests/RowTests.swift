import Foundation
import MDChat
import MDRender
import MDView
import StreamMarkdown
import Testing

@Suite struct RowTests {
  @Test func blocksBecomeFlatRows() {
    let presentation = Presentation(
      "# T\n\n1. a\n   - [x] b\n\n> [!TIP]\n> c\n\nSo\n$$x^2$$\nholds\n\n```py\nif\n\n```\n\n|h|i|\n|-|-:|\n|j<br>k|\n\n---"
    )
    #expect(
      presentation.outline == [
        "heading: T", "paragraph: 1. a", "paragraph: ☑ b", "title: Tip", "paragraph: c", "paragraph: So", "formula: x²",
        "paragraph: holds", "code: ", "code: if", "code: ", "tableHeader: h\ti", "tableRow: j\u{2028}k\t", "rule: ⸻",
      ])
    let rows = presentation.rows
    #expect(rows[2].format.listDepth == 2 && !rows[2].followsGap)
    #expect(rows[4].format.alert == .tip)
    #expect(rows[6].runs[0].tex == "x^2" && rows[6].runs[0].style == [.math, .display])
    #expect(rows[9].runs[0].token == .keyword && rows[9].format.language == "py")
    #expect(rows[12].cells.map { $0.map(\.text).joined() } == ["j\u{2028}k", ""])
    #expect(rows[12].format.alignments == [nil, .right])
    #expect(presentation.rowRange(of: rows[9].containers[0], around: 9) == 8..<11)
  }

  @Test func runsKeepTheirMeaning() {
    var dialect = Dialect.chat
    dialect.spans = [.prefixed("@", name: "mention")]
    let rows = Presentation("[a](/u 'T') [1] x[^n] @me\n\n[^n]: b\n\n[1]: /v\n\nשלום", dialect: dialect).rows
    let runs = rows[0].runs.filter { $0.text != " " && $0.text != " x" }
    #expect(runs.map(\.style) == [[], .citation, .footnote, []])
    #expect(runs[0].title == "T" && runs[3].custom?.text == "me")
    #expect(rows[1].runs[0].style == [.footnote, .note])
    #expect(rows.map(\.isRightToLeft) == [false, false, false, true])
  }

  @Test func modelTextStaysInert() {
    let text = "a&#27;b [c](javascript:d) ![e](https://a.example/e.png)"
    let row = Presentation(text).rows[0]
    #expect(row.text == "a␛b c (javascript:d) e")
    #expect(
      row.runs.compactMap(\.link) == ["https://a.example/e.png"] && row.runs.allSatisfy { $0.imageAddress == nil })
    var options = Presentation.Options()
    options.addresses.imageOrigins = ["https://a.example"]
    #expect(Presentation(text, options: options).rows[1].content == .image(address: "https://a.example/e.png"))
  }

  @Test(arguments: [
    ("a\n\nb **c", ["paragraph: a", "paragraph (cutOff): b c"]), ("```\nx\n", ["code (cutOff): ", "code: x"]),
    ("```\nx\n```\n", ["code: ", "code: x"]),
  ])
  func whatWasOpenIsCutOff(text: String, outline: [String]) {
    var reply = Reply([.text(text)])
    var presentation = Presentation()
    presentation.update(to: reply)
    #expect(presentation.rows.map { $0.state == .growing } == outline.map { $0.contains("cutOff") })
    reply.cancel()
    presentation.update(to: reply)
    #expect(presentation.outline == outline)
  }

  @Test func aHostGetsABlockWholeAndCanMakeItsOwn() {
    var options = Presentation.Options()
    options.keepsWhole = { if case .code(let code) = $0 { code.language == "mermaid" } else { false } }
    #expect(Presentation("```mermaid\na\nb\n```", options: options).outline == ["block: a\u{2028}b"])
    let item = Block(.item(.init()), children: [Block(inlines: [.text("a")])])
    var presentation = Presentation()
    presentation.update(to: [
      Block(.list(.init()), children: [item, item]), Block(.code(.init(info: "")), lines: [.init("b")]),
    ])
    #expect(presentation.outline == ["paragraph: • a", "paragraph: • a", "code: ", "code: b"])
    #expect(Set(presentation.rows.map(\.id)).count == 4)
  }

  @Test func everyFixedWordIsTranslated() {
    var options = Presentation.Options()
    options.translate = { _ in "¤" }
    let reply = Reply([
      .reasoning("1"), .text("> [!NOTE]\n> ![](/2)"), .toolCall(id: "a", name: "3"),
      .card(id: "k", body: #"{"elements":[{"type":"Media","url":"/4"},{"type":"Stepper","steps":["5"]}]}"#),
      .handoff(.agentJoined(name: "6")), .text("7"), .source(.init(address: "/8")),
      .failure(.init(.server, message: "9")),
      .end,
    ])
    var presentation = Presentation(options: options)
    presentation.update(to: Conversation(messages: [.reply(reply)]))
    let said = presentation.rows.indices.map(presentation.accessibility).map { $0.label + $0.description }
    #expect(presentation.rows.count == 12)
    #expect((presentation.rows.map(\.text) + said).joined().filter(\.isLetter) == "")
  }

  @Test(arguments: [
    ViewTheme.light, .dark, .init(accent: 0xFFD400),
    .init(accent: .init(red: 0.1, green: 0, blue: 0.3), basedOn: .dark),
  ])
  func everyInkHasAAContrastOnEverySurface(theme: ViewTheme) {
    func luminance(_ color: ViewTheme.Color) -> Double {
      let linear = [color.red, color.green, color.blue].map {
        $0 <= 0.04045 ? $0 / 12.92 : pow(($0 + 0.055) / 1.055, 2.4)
      }
      return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05
    }
    func contrast(_ ink: ViewTheme.Color, _ surface: ViewTheme.Color) -> Double {
      max(luminance(ink) / luminance(surface), luminance(surface) / luminance(ink))
    }
    #expect(theme.tokens.count == CodeToken.Kind.allCases.count && theme.alerts.count == Block.Alert.allCases.count)
    for ink in [theme.text, theme.quietText, theme.link, theme.error] + theme.tokens.values + theme.alerts.values {
      for surface in [theme.background, theme.panel] + [theme.userBubble, theme.agentBubble].compactMap(\.self) {
        #expect(contrast(ink, surface) >= 4.5)
      }
    }
    #expect(contrast(theme.onAccent, theme.accent) >= 4.5 && contrast(theme.text, theme.currentMatch) >= 4.5)
  }

  @Test func aThemeIsMadeAtRunTime() throws {
    var theme = ViewTheme(accent: try #require(.init(hex: "#0a7d55")))
    theme.font = "Serif"
    theme.codeFont = "Mono"
    let row = Presentation("a `b`").rows[0]
    #expect(row.runs.map { theme.look(of: $0, in: row.format).font } == ["Serif", "Mono"])
    #expect(theme.accent.rgb == 0x0A7D55 && ViewTheme.Color(hex: "+12345") == nil)
  }
}
