import MDCheck
import Testing

@Suite struct LogTests {
  private static let body = #"{"choices": [{"message": {"content": "A"}, "finish_reason": "stop"}]}"#

  private func reports(_ log: String, name: String = "log.json", textAt pointer: String? = nil, nameAt: [String] = [])
    -> [(sample: Sample, report: Report)]
  {
    var reader = SampleReader(fileName: name, textAt: pointer, nameAt: nameAt, groupAt: "/model")
    var checker = Checker()
    checker.verifiesPromises = false
    return (log.utf8.flatMap { reader.read([$0]) } + reader.finish()).map { ($0, checker.check($0)) }
  }

  /// Each answer as `name: text`, with its findings or its problem.
  private func summary(_ log: String, textAt pointer: String? = nil, nameAt: [String] = []) -> [String] {
    reports(log, textAt: pointer, nameAt: nameAt).map { sample, report in
      ([sample.name + ":", report.problem ?? report.markdown] + report.findings.map(\.kind.name)).filter { !$0.isEmpty }
        .joined(separator: " ")
    }
  }

  @Test func inspectAIHasAnAnswerForEachSampleAndEpoch() {
    let log = #"""
      {"version": 2, "status": "cancelled", "eval": {"model": "m"}, "samples": [
        {"id": 7, "epoch": 1, "messages": [{"role": "assistant", "content": "A"}],
         "output": {"choices": [{"message": {"role": "assistant", "content": "A"}, "stop_reason": "stop"}]}},
        {"id": 7, "epoch": 2, "output": {"choices": [{"stop_reason": "max_tokens", "message": {"role": "assistant",
         "content": [{"type": "reasoning", "reasoning": "Hm"}, {"type": "text", "text": "B"}]}}]}},
        {"id": 8, "epoch": 1, "scores": [NaN, -Infinity], "output": {"choices": []}, "error": {"message": "time is up"}}]}
      """#
    let problem = "the run: the run has the status 'cancelled', so samples may be missing"
    #expect(summary(log) == ["7: A", "7, epoch 2: B cut-off", "8: cut-off", problem])
    #expect(reports(log).prefix(3).map(\.sample.line) == [2, 4, 6] && reports(log)[0].sample.group == "m")
  }

  @Test func promptfooHasNamesThatHoldFromRunToRun() {
    let log = #"""
      {"evalId": "e", "results": {"results": [
        {"id": "0b9f3c1e-1111-2222-3333-444455556666", "testIdx": 0, "provider": {"id": "m"}, "response": {"output": "A"},
         "error": "an assertion failed"},
        {"testIdx": 1, "testCase": {"description": "tea"}, "provider": {"id": "m", "label": "big"}, "error": "no key"}]}}
      """#
    #expect(summary(log) == ["test 1, m: A", "tea, big: cut-off"])
  }

  @Test func aBatchRowsResponseIsFoundByItsShape() {
    let body = #"{"candidates": [{"content": {"parts": [{"text": "A"}]}, "finishReason": "STOP"}]}"#
    let log = #"""
      {"key": "a", "status": "", "request": {}, "response": \#(body)}
      {"key": "b", "status": "Bad Request", "request": {}, "response": {}}
      {"recordId": "c", "modelInput": {}, "error": {"errorCode": 400, "errorMessage": "no"}}
      {"recordId": "d", "modelInput": {}, "modelOutput": {"words": "D"}}
      {"id": "e", "reply": \#(body)}
      """#
    #expect(
      summary(log) == ["a: A", "b: cut-off", "c: cut-off", "d: line 4 is no known response; see --text-at", "e: A"])
  }

  @Test(arguments: [
    #"{"choices": [{"message": {"content": "A"}, "finish_reason": "stop"}, {"message": {"content": "B"}, "finish_reason": "length"}]}"#,
    #"{"candidates": [{"content": {"parts": [{"text": "A"}]}, "finishReason": "STOP"}, {"index": 1, "content": {"parts": [{"text": "B"}]}, "finishReason": "MAX_TOKENS"}]}"#,
    #"""
    data: {"choices": [{"index": 1, "delta": {"content": "B"}, "finish_reason": "length"}]}

    data: {"choices": [{"index": 0, "delta": {"content": "A"}, "finish_reason": "stop"}]}

    """#,
  ])
  func everyChoiceIsAnAnswer(response: String) {
    #expect(summary(response) == [": A", "choice 2: B cut-off"])
  }

  @Test func aStarReachesEveryRecordAndItsName() {
    let log = #"{"model": "m", "rows": [{"n": 1, "out": "A"}, {"n": 1, "out": "B"}, {"out": "C"}]}"#
    #expect(summary(log, textAt: "/rows/*/out") == ["answer 1: A", "answer 2: B", "answer 3: C"])
    for name in ["/rows/*/n", "/n"] {
      #expect(
        summary(log, textAt: "/rows/*/out", nameAt: [name, "/model"]) == [
          "1, m: A", "1, m #2: B", "answer 3: line 1 has no name at \(name)",
        ])
    }
    #expect(summary(#"[{"id": "a", "out": "A"}]"#, textAt: "/*/out") == ["a: A"])
  }

  @Test(arguments: [
    ("a.jsonl", "", "empty"), ("a.json", " [ ]\n", "no answer"), ("a.jsonl", "Words.", "no JSON"),
    ("a.jsonl", #"{"n": 1}"#, "--text-at"), ("-", "{\"n\": 1}\n{\"n\": 2}\n", "--text-at"),
    ("a.json", #"{"id": 1, "output": "A"}"#, "--text-at /output"),
    ("a.json", #"{"run": {"rows": [{"output": "A"}]}}"#, "/run/rows/*/output"),
    ("-", #"{"evalId": "e", "results": {"res"#, "cut short"),
    ("a.json", #"{"version": 2, "eval": {"task": "t"}, "a": oops}"#, "byte 43"),
    ("a.json", "// Monday\n" + #"{"version": 2, "eval": {"task": "t"}}"#, "line 1"),
    ("a.json", #"[{"messages": [{"role": "assistant", "content": "A"}]},"#, "cut short"),
    ("a.json", #"{"version": 2, "status": "success", "eval": {}, "samples": []}"#, "no answer"),
    ("a.json", #"{"cases": [{"actual": "A\nB"}]}"#, "/cases/*/actual"), ("a.json", #"{"results": []}"#, "no answer"),
    ("a.json", "Traceback: no key", "line 1"),
    ("a.jsonl", #"{"id": 1, "output": "A", "judge": \#(body)}"#, "--text-at"),
    ("a.jsonl", body + "\n" + #"{"output": "A"}"#, "line 2"),
    ("a.jsonl", #"{"messages": [{"role": "assistant", "content": "A"}], "output": "B"}"#, "--text-at"),
    ("a.jsonl", #"{"messages": [{"role": "oracle", "content": "A"}]}"#, "oracle"),
    ("a.csv", "a,b\n1,2\n", "CSV"), ("-", "id;output\n1;A\n", "CSV"), ("a.eval", "PK\u{3}\u{4}", "inspect log convert"),
  ])
  func whatWasNotReadDoesNotPass(name: String, content: String, cause: String) {
    #expect(reports(content, name: name).last?.report.problem?.contains(cause) == true)
  }

  @Test(arguments: [
    ("a.json", #"{"dish": "rice", "answer": "yes"}"#), ("a.json", #"[{"n": 1}, {"n": 2}]"#), ("a.md", "[]"),
    ("a.md", "id,text\n"), ("a.json", "[1, 2]"),
    ("a.md", #"{"items": [{"text": "A"}]}"#), ("a.json", #"{"key": "C major", "result": {"tempo": 120}}"#),
  ])
  func aModelsOwnDataIsOneAnswer(name: String, content: String) {
    #expect(reports(content, name: name).map(\.report.isClean) == [true])
  }
}
