import Foundation
import StreamMarkdown
import TestSupport
import Testing

@testable import MDCheck

@Suite struct CheckerTests {
  @Test func noWordIsLostAndCodeIsUnchangedInAwkwardDocuments() {
    let fault = AwkwardMarkdown.firstFault(among: 300) { text, _ in
      var stream = MarkdownStream()
      stream.append(text)
      stream.finish()
      return Wholeness.faults(of: stream, source: Array(text.utf8)).first?.description
    }
    #expect(fault == nil)
  }

  @Test(arguments: [("one three", "one two three"), ("one two", "one"), ("```\na = b\n```", "```\na - b\n```")])
  func aTreeThatDiffersFromItsSourceIsNotWhole(parsed: String, source: String) {
    var stream = MarkdownStream()
    stream.append(parsed)
    stream.finish()
    #expect(Wholeness.faults(of: stream, source: Array(source.utf8)).map(\.promise) == [.whole])
  }

  @Test func aReplayThatEndsInAnotherTreeIsNotExact() {
    var replay = Replay(dialect: .chat, countsRetractions: true)
    for piece in ["a | b\n", "-|-\n"] { replay.append(ArraySlice(piece.utf8)) }
    replay.finish(expecting: SharedList())
    #expect(replay.fault?.promise == .exact && replay.retractionCount == 1)
  }

  @Test(arguments: [
    ("a\n\n```c\nb", Finding.Kind.unclosedFence), ("a\n\n$$x^2", .unclosedFormula), ("|a|b|\n|-|-|\n|c|", .raggedTable),
    ("|a|\n|-|\n|b|c|", .raggedTable), ("a\nb\n$\\nosuch$", .unconvertedTeX), ("a\n\n[b](file:///c)", .blockedLink),
    ("```\na\n\u{7}\n```", .controlCharacter), ("a\r\n\r\nb **c", .leftoverMarker),
  ])
  func eachMistakeIsFoundOnItsLine(text: String, kind: Finding.Kind) {
    let findings = Checker().check(Sample(markdown: text)).findings
    #expect(findings.map(\.kind) == [kind] && findings.map(\.line) == [3])
  }

  @Test func aSoundAnswerHasNoFindings() {
    let report = Checker().check(Sample(markdown: "2**8, \\*\\*a, $x$\n\n|a|b|\n|-|-|\n|c\\|d||\n\n```\n```\n"))
    #expect(report.findings == [] && report.faults == [])
  }

  @Test func jsonLinesAreNamedAndABadOneStandsAlone() {
    let samples = Sample.all(in: Array("{\"id\":\"a\",\"t\":\"x\"}\n\nnonsense\n{\"t\":\"y\"}".utf8), textAt: "/t")
    #expect(samples.map(\.name) == ["a", "line 3", "line 4"])
    #expect(samples.map { Checker().check($0).problem } == [nil, "line 3 is not JSON", nil])
  }

  @Test func anExpectedFileOfVersion1IsReadAsAnEditorMaySaveIt() throws {
    let stored = "\u{FEFF}mdstream expected 1\r\n@@ text\r\n\\@@ a  \r\n@@ html\r\n<p>@@ a</p>\r\n@@ ending\r\ncomplete"
    let (file, sample) = (try ExpectedFile(bytes: stored.utf8), Sample(markdown: "@@ a"))
    #expect(file.difference(from: Checker().check(sample).rendering, of: sample) == nil)
    let diff = file.difference(from: Checker().check(Sample(markdown: "b")).rendering, of: sample)
    #expect(diff == "--- expected text\n+++ actual text\n@@ line 1 @@\n-@@ a\n+b\n")
    #expect(throws: ExpectedFile.FormatError.self) { try ExpectedFile(bytes: "mdstream expected 2\n".utf8) }
  }

  @Test func nothingOverflowsASmallStack() async {
    let texts = [("> - ", "a"), ("*a _", "b_ c*"), ("[", "a](u)"), ("<b>*", "*</b>")].map {
      String(repeating: $0, count: 200) + String(repeating: $1, count: 200)
    }
    let formula = "$$" + String(repeating: "\\frac{a}{", count: 11) + "b" + String(repeating: "}", count: 11) + "$$"
    let all =
      texts + [formula, "$$" + String(repeating: "\\sqrt{", count: 500), String(repeating: "- ", count: 32) + texts[1]]
    let faults = await withCheckedContinuation { continuation in
      let thread = Thread {
        continuation.resume(returning: all.flatMap { Checker().check(Sample(markdown: $0)).faults })
      }
      thread.stackSize = 512 << 10
      thread.start()
    }
    #expect(faults == [])
  }
}
