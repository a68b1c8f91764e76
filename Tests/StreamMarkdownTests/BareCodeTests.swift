import Testing

@testable import StreamMarkdown

/// Code outside a fence is one block, and prose around it stays prose. The samples are model-written.
@Suite struct BareCodeTests {
  private static let rule = String(repeating: "─", count: 24)

  private static let programs: [(language: String, code: String)] = [
    ("python", "#!/usr/bin/env python3\n\"\"\"\nIt sorts the loaves by weight.\n\nRun it daily.\n\"\"\"\nmain()"),
    ("python", "# bake.py\nLIMIT = 4\n\ndef bake(x, y, w, h, gap, n=4):\n    return [\n  x,\n]"),
    ("python", "text = \"\"\"a\ndef f(n):\n    return n\nThat was the first draft.\n\"\"\"\nprint(text)"),
    ("shell", "#!/bin/sh\ncat <<EOF\nDear all, the oven is hot.\n\n- So are the trays\nEOF\necho done"),
    ("cpp", "/*\nThis file holds the timers.\n*/\n#include <time.h>\nint n = 0;"),
    ("javascript", "const page = [\n];\nconst note = `\nMind the step, please.\n`;"),
    ("swift", "import SwiftUI\n\nstruct Tray: View {\n}"),
    ("r", "library(stats)\nfit   <- lm(y ~ x)\n# The slope\nk <- 5"),
    ("css", ".tray:hover {\n  color: red;\n}\n\n#oven {\n}"),
    ("html", "<h1>Loaves</h1>\n<ul>\n</ul>"),
  ]

  /// No line of these is sure by itself.
  private static let ruledPrograms = [
    "SELECT name\nFROM loaves\n\nWHERE weight > 2;",
    "Sub Bake()\nDim n As Integer\nEnd Sub",
    "[dependencies]\nflour = \"0.2\"",
    "extends Node\nclass_name Oven",
  ]

  private func blocks(of text: String) -> [String] {
    var trickled = MarkdownStream()
    for byte in text.utf8 { trickled.append([byte]) }
    let whole = MarkdownStream(text, dialect: .chat).finished
    #expect(trickled.finished.outline == whole.outline)
    return whole.blocks.map { block in
      guard case .code(let code) = block.kind else { return block.inlines.map(\.plainText).joined() }
      return "\(code.info):" + block.lines.map(\.text).joined(separator: "\n")
    }
  }

  @Test(arguments: programs) func aProgramIsOneBlock(language: String, code: String) {
    let found = blocks(of: "Here it is.\n\n\(code)\n\nThat is *all* you need.")
    #expect(found == ["Here it is.", "\(language):\(code)", "That is all you need."])
  }

  @Test(arguments: ruledPrograms) func rulesMarkCodeInAnyLanguage(code: String) {
    #expect(blocks(of: "\(Self.rule)\n\(code)\n\(Self.rule)") == [Self.rule, ":\(code)", Self.rule])
  }

  @Test(arguments: [
    "x = 1\ny = 2\nSo they differ.", "# Title\n\nf(x) = 2x\n\nThat is a line.", "RULE\nSELECT the best of them.\nRULE",
    "RULE\nf(x)\nRULE", "RULE\nlet x = 5\nRULE", "i <- next(i)", "// or so they say",
  ])
  func linesThatLeadToNoCodeAreReadAsIfNeverHeld(text: String) {
    let text = text.replacing("RULE", with: Self.rule)
    var without = Dialect.chat
    without.rules.remove(.bareCode)
    #expect(
      MarkdownStream(text, dialect: .chat).finished.outline == MarkdownStream(text, dialect: without).finished.outline)
  }

  @Test func aHeldLineShowsAtOnce() {
    var stream = MarkdownStream()
    stream.append("total = 12\nrest = 4\n")
    #expect(stream.outline == "p(total = 12⏎rest = 4)")
  }

  @Test func aTitleIsSealedByTheBlankLineUnderIt() {
    var stream = MarkdownStream()
    stream.append("# Bread\n\nIt")
    #expect(stream.blocks.first?.isSealed == true)
  }

  @Test func aStringThatIsNeverClosedDoesNotTakeTheAnswer() {
    let found = blocks(of: "def f():\n    \"\"\"It bakes.\n\n**Note** that it is short.")
    #expect(found.last == "Note that it is short.")
  }
}
