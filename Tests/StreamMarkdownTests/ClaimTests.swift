import Testing

@testable import StreamMarkdown

@Suite struct ClaimTests {
  /// Each way to start a claim or a fence, and each claim whole.
  private static let openers = [
    "{", "[", "{\n\"a\": 1", "{\"a\": 1}", "---", "---\nkey: a", "---\nkey: a\n---", "import os", "#!/bin/sh",
    "def f():\n    pass", "```math\nx^2\n```", "```math\n$$y$$ (1)\n```", "```math\n```",
  ]
  /// These go on to the end of their container.
  private static let fences = ["```math", "```math\nx^2", "```sh\nls"]
  private static let containers = [(first: "", rest: ""), (first: "> ", rest: "> "), (first: "1. ", rest: "   ")]

  private func text(_ lines: String, in container: (first: String, rest: String)) -> String {
    container.first + lines.replacing("\n", with: "\n" + container.rest)
  }

  private func characters(of block: Block) -> String {
    block.children.map(characters).joined() + block.inlines.map(\.plainText).joined() + block.lines.map(\.text).joined()
  }

  private func verify(_ start: String) {
    let source = start + "\n\nThat is all there is, **here**.\n"
    let whole = MarkdownStream(source, dialect: .chat).finished
    #expect(whole.outline.hasSuffix("p(That is all there is, b(here).)"), "\(source)")
    var stream = MarkdownStream()
    for byte in source.utf8 {
      stream.append([byte])
      let shown = stream.blocks.map(characters).joined().filter { !$0.isWhitespace }
      var written = source[...]
      let isInOrder = shown.allSatisfy { character in
        written = written.drop { $0 != character }
        return written.popFirst() != nil
      }
      guard isInOrder else {
        Issue.record("\(shown) has a character that is not in \(source)")
        return
      }
    }
    #expect(stream.finished.treeWithRanges == whole.treeWithRanges, "\(source)")
  }

  @Test(arguments: openers + fences)
  func proseAfterAnyPairStaysProseAndNothingIsInvented(first: String) {
    let isFence = Self.fences.contains(first)
    for container in Self.containers {
      let isContained = !container.first.isEmpty
      for second in Self.openers where !isFence {
        verify(text(first + "\n" + second, in: container))
      }
      for second in Self.fences where isContained && !isFence {
        verify(text(first + "\n" + second, in: container))
      }
      for second in Self.openers where isContained {
        // An item's fence takes in the lines that lack its indent, up to a blank one.
        let end = isFence && container.first == "1. " ? "\n   z\n\n" : "\n"
        verify(text(first, in: container) + end + second)
      }
    }
  }

  @Test(arguments: [
    ("---\nimport os", "hr()codepython(import os)"), ("---\n{\n\"a\": 1\n}", "hr()codejson({⏎\"a\": 1⏎})"),
    ("> ```sh\n> ls\nimport os", "quote(codesh(ls))codepython(import os)"),
    ("def f():\n  \"\"\"\n~~~~\n  \"\"\"", "codepython(def f():⏎  \"\"\"⏎~~~~⏎  \"\"\")"),
    ("- ```math\n- b", "ul(li(codemath())li(p(b)))"),
  ])
  func aClaimTakesOnlyItsOwnLines(source: String, outline: String) {
    #expect(MarkdownStream(source, dialect: .chat).finished.outline == outline)
  }

  @Test func aMathFencePastTheLimitIsCodeAtAnyCut() {
    let source = "```math\n" + String(repeating: "x\n", count: 120) + "```\nb"
    let whole = MarkdownStream(source, dialect: .chat).finished
    let replay = Replay(source.utf8.map { [$0] }, dialect: .chat)
    #expect(whole.blocks[0].lines.count == 120)
    #expect(replay.faults == [])
    #expect(replay.stream.treeWithRanges == whole.treeWithRanges)
  }
}
