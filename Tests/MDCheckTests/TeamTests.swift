import Foundation
import MDCheck
import StreamMarkdown
import Testing

@Suite struct TeamTests {
  private var checker: Checker {
    var checker = Checker()
    checker.verifiesPromises = false
    return checker
  }

  @Test(arguments: [
    ("a\n\n" + String(repeating: "And again. ", count: 80), "repetition"),
    ("```json\n{\n\"a\": 1,}\n```", "invalid-json"),
    ("{\n\"a\": 1\n\"b\": 2}", "invalid-json"), ("a\n\nb[^1]", "undefined-reference"),
    ("a\n\nSee [the guide][g].", "undefined-reference"), ("a\n\n</think>", "leaked-reasoning"),
    ("a\n\nIt is 2 ** 10, **really", "leftover-marker"), ("a\n\nRun `ls now", "leftover-marker"),
    ("```json\n[1,\nNaN]\n```", "invalid-json"), ("a\n\nb<|im_end|>", "control-token"),
    ("Run:\n\ndef add(a, b):\n    return a + b\n", "unfenced-code"),
  ])
  func eachRuleFindsItsLine(text: String, rule: String) {
    let findings = checker.check(Sample(markdown: text)).findings
    #expect(findings.map(\.kind.name) == [rule] && findings.map(\.line) == [3])
  }

  @Test(arguments: [
    "Use `<think>` and `<|im_end|>`.", "grid[i][j] and [1][2]", "a[^1]\n\n[^1]: b", "```json\n[1]\n```",
    "a\n\n    indented\n", "So \\boxed{20}.", "It is 2 ** 10 or 2 ** 20.", "Call f(*args, **kwargs).",
    "Use g(**options) too.",
    "It shows ******** there.", "Press the ` key.", "The mark '**' is bold.",
    "| a |\n|" + String(repeating: "-", count: 900) + "|\n",
  ])
  func talkOfAFaultIsNone(text: String) {
    #expect(checker.check(Sample(markdown: text)).findings == [])
  }

  @Test func aTeamHasRulesAndSchemesOfItsOwn() {
    var checker = checker
    checker.addresses.schemes.insert("tel")
    checker.rules = [Checker.Rule("no-title") { $0.kind == .heading(level: 1) ? "a title" : nil }]
    #expect(checker.check(Sample(markdown: "[a](tel:1)\n\n# b")).findings.map(\.kind) == [.custom("no-title")])
  }

  /// Each has `TEXT` and `ID` to fill in.
  private static let records: [(String, String?)] = [
    (#"{"id":"ID","choices":[{"message":{"content":"TEXT"},"finish_reason":"length"}]}"#, nil),
    (
      #"{"id":"x","custom_id":"ID","response":{"body":{"choices":[{"message":{"content":"TEXT"},"finish_reason":"length"}]}}}"#,
      nil
    ),
    (
      #"{"custom_id":"ID","result":{"type":"succeeded","message":{"type":"message","content":[{"type":"text","text":"TEXT"}],"stop_reason":"max_tokens"}}}"#,
      nil
    ),
    (
      #"{"id":"ID","messages":[{"role":"user","content":"?"},{"role":"assistant","content":"TEXT","finish_reason":"length"}]}"#,
      nil
    ),
    (#"{"id":"ID","out":{"text":"TEXT"},"finish_reason":"length"}"#, "/out/text"),
  ]

  @Test(arguments: records)
  func aLogReadsTheSameHoweverItIsSaved(record: String, pointer: String?) throws {
    let lines = ["a", "b", "c", "d", "e"].map {
      record.replacingOccurrences(of: "ID", with: $0).replacingOccurrences(of: "TEXT", with: "é " + $0)
    }
    let pretty = lines.map { $0.replacingOccurrences(of: ",", with: ",\n  ") }
    let texts = [
      lines.joined(separator: "\n"), "\u{FEFF}" + lines.joined(separator: "\r\n\r\n"), pretty.joined(separator: "\n"),
      "[\(lines.joined(separator: ","))]", "[\n\(pretty.joined(separator: ",\n"))\n]\n",
    ]
    let utf16: [UInt8] = [0xFF, 0xFE] + texts[0].utf16.flatMap { [UInt8($0 & 0xFF), UInt8($0 >> 8)] }
    for file in texts.map({ Array($0.utf8) }) + [utf16] {
      var reader = SampleReader(textAt: pointer)
      let samples = file.flatMap { reader.read([$0]) } + reader.finish()
      #expect(samples.map(\.name) == ["a", "b", "c", "d", "e"])
      let report = checker.check(try #require(samples.last))
      #expect(report.markdown == "é e" && report.finishReason == .length)
    }
  }

  @Test func aTurnWithOnlyACallIsFine() {
    let log = #"{"messages":[{"role":"assistant","content":null,"tool_calls":[{}]},{"role":"assistant","content":""}]}"#
    #expect(Sample.all(in: Array(log.utf8)).map { checker.check($0).findings.map(\.kind) } == [[], [.empty]])
  }

  @Test func anArrayThatMayBeALogDoesNotPass() {
    let samples = Sample.all(in: Array(#"[{"output": "a"}, {"output": "b"}]"#.utf8))
    #expect(samples.map { checker.check($0).problem?.contains("--text-at /output") } == [true])
  }

  @Test func aBaselineOfVersion1IsRead() throws {
    let stored = """
      {"version": 1, "findings": [
      {"file": "log.jsonl", "answer": "q7", "rule": "unclosed-fence", "count": 2}
      ]}

      """
    let baseline = try Baseline(bytes: Array(("\u{FEFF}" + stored).utf8))
    #expect(baseline[file: "log.jsonl", answer: "q7", rule: "unclosed-fence"] == 2 && baseline.text == stored)
    #expect(throws: Baseline.FormatError.self) { try Baseline(bytes: Array(#"{"version": 2}"#.utf8)) }
  }
}
