import MDChat
import MDRender
import StreamWire
import Testing

@Suite struct CallLineTests {
  private static let patch = """
    *** Begin Patch
    *** Update File: kiln/fan.py
    @@
    -slow
    +fast
    *** Add File: kiln/door.py
    +*** Delete File: only/quoted.py
    *** Update File: kiln/old.py
    *** Move to: kiln/new.py
    *** End Patch
    """
  private static let patchedFiles = """
      kiln/fan.py
      kiln/door.py (new)
      kiln/old.py (deleted)
      kiln/new.py (new)

    """

  private func text(
    _ arguments: String, tool: String = "run", output: String = "", isError: Bool = false,
    detail: Reply.ToolDetail = .line, width: Int? = nil
  ) -> String {
    let events: [WireEvent] = [
      .toolCall(id: "c", name: tool), .toolRunning(id: "c"), .toolArgumentsEnd(id: "c", json: arguments),
      .toolResult(id: "c", output: output, isError: isError),
    ]
    return text(of: events, detail: detail, width: width)
  }

  private func text(of events: [WireEvent], detail: Reply.ToolDetail = .line, width: Int? = nil) -> String {
    var reply = Reply()
    reply.toolDetail = detail
    for event in events + [.end] { reply.apply(event) }
    var renderer = TextStreamRenderer(options: TextOptions(width: width))
    return renderer.render(reply.snapshot())
  }

  private func quoted(_ text: String) -> String { "\"" + text.replacing("\n", with: #"\n"#) + "\"" }

  @Test(arguments: [
    ("<tool_use_error>No such kiln.</tool_use_error>", "No such kiln."),
    ("<error>\nNo such kiln.\n</error>\n", "No such kiln."),
    (#"{"error":{"message":"No such kiln."}}"#, "No such kiln."),
    (#"{"failure":{"stderr":"","stdout":"No such kiln."}}"#, "No such kiln."),
    ("\u{1B}[1;31mNo\u{1B}[0m such kiln.\r\n\r\n", "No such kiln."),
    ("<stdin> is no Result<Error>", "<stdin> is no Result<Error>"),
    ("\u{1B}]0;title\u{7}", "␛]0;title␇"),
  ])
  func aFailureHasItsReason(output: String, reason: String) {
    #expect(text("{}", output: output, isError: true) == "✗ run (failed)\n  ▎ \(reason)\n")
  }

  @Test func aLongReasonKeepsItsStartAndItsEnd() {
    let output = (1...50).map { "row \($0)\n" }.joined()
    let lines = ["row 1", "row 2", "[45 lines left out]", "row 48", "row 49", "row 50"]
    #expect(text("{}", output: output, isError: true) == "✗ run (failed)\n" + lines.map { "  ▎ \($0)\n" }.joined())
  }

  @Test func aPatchNamesEachFileHoweverItIsPassed() {
    let patch = quoted(Self.patch)
    for arguments in [Self.patch, #"{"input":\#(patch)}"#, #"{"patchText":\#(patch)}"#] {
      #expect(text(arguments) == "✓ run\n" + Self.patchedFiles)
    }
    #expect(text(#"{"command":["apply_patch",\#(patch)]}"#) == "✓ run apply_patch\n" + Self.patchedFiles)
    let script = quoted("apply_patch <<END\n\(Self.patch)\nEND\nrm -r kiln")
    #expect(text(#"{"cmd":\#(script)}"#) == "✓ run\n  apply_patch <<END\n  END\n  rm -r kiln\n" + Self.patchedFiles)
  }

  @Test(arguments: [
    #"{"changes":[{"path":"a.py","kind":"update"},{"path":"b.py","kind":{"type":"delete"}}]}"#,
    #"{"changes":{"a.py":{"update":{}},"b.py":{"type":"delete"}}}"#,
    #"{"patch":"--- a/a.py\n+++ b/a.py\n@@ -1 +1 @@\n-x\n+y\n--- a/b.py\n+++ /dev/null\n@@ -1 +0,0 @@\n-x\n"}"#,
  ])
  func aDeletionIsMarked(arguments: String) {
    #expect(text(arguments) == "✓ run\n  a.py\n  b.py (deleted)\n")
  }

  @Test(arguments: [
    (#"{"command":["bash","-lc","ls -l"]}"#, "✓ run ls -l\n"),
    (#"{"command":["grep","a b","c"]}"#, "✓ run grep 'a b' c\n"),
    (#"{"cmd":"ls -l","workdir":"/"}"#, "✓ run ls -l\n"),
    (#"{"command":"ssh -c aes host"}"#, "✓ run ssh -c aes host\n"),
    (#"{"command":"cd kiln\n\nrm log\n"}"#, "✓ run\n  cd kiln\n  rm log\n"),
    (#"{"cmd":"*** Begin Patch\nrm log\n*** End Patch"}"#, "✓ run\n  *** Begin Patch\n  rm log\n  *** End Patch\n"),
    (#"{"commands":["cd kiln","rm log"]}"#, "✓ run\n  cd kiln\n  rm log\n"),
    (#"{"command":"view","path":"a.py"}"#, "✓ run view a.py\n"),
    (#"{"type":"delete_file","path":"a.py"}"#, "✓ run a.py (deleted)\n"),
    (#"{"plan":"gold", "seats":2}"#, #"✓ run {"plan":"gold", "seats":2}"# + "\n"),
  ])
  func aCallShowsItsSubject(arguments: String, expected: String) {
    #expect(text(arguments) == expected)
  }

  @Test func aSubjectTakesTheWidthThatThereIs() {
    let path = String(repeating: "deep folder/", count: 9) + "glaze.json"
    #expect(text(#"{"path":"\#(path)"}"#) == "✓ run \(path)\n")
    #expect(text(#"{"path":"\#(path)"}"#, width: 30) == "✓ run …/deep folder/glaze.json\n")
    #expect(text(#"{"path":"\#(path)"}"#, width: 12).contains("glaze.json"))
    #expect(text(#"{"description":"\#(path)"}"#, width: 30) == "✓ run deep folder/deep folder…\n")
    #expect(text(#"{"command":"cd \#(path) && rm -r build"}"#, width: 30).hasSuffix("build\n"))
  }

  @Test func aPlanGetsItsTickOnlyWhenAllIsDone() {
    func plan(_ status: String) -> String {
      text(#"{"plan":[{"step":"Load the **kiln**","status":"completed"},{"step":"Fire it","status":"\#(status)"}]}"#)
    }
    #expect(plan("pending") == "○ run\n  ☑ Load the kiln\n  ☐ Fire it\n")
    #expect(plan("in_progress") == "○ run\n  ☑ Load the kiln\n  ☐ Fire it (in progress)\n")
    #expect(plan("cancelled") == "✓ run\n  ☑ Load the kiln\n  ☐ Fire it (cancelled)\n")
    #expect(plan("completed") == "✓ run\n  ☑ Load the kiln\n  ☑ Fire it\n")
  }

  @Test func aQuestionHasItsChoices() {
    let options = #"[{"label":"Ash","description":"It runs."},{"label":"Tin"}]"#
    let shown = text(#"{"questions":[{"question":"Which *glaze*?","options":\#(options)}]}"#)
    #expect(shown == "✓ run\n  Which glaze?\n  1. Ash: It runs.\n  2. Tin\n")
  }

  @Test func aLateOutcomeDoesNotRepeatThePlan() {
    let shown = text(of: [
      .toolCall(id: "c", name: "ExitPlanMode"), .toolRunning(id: "c"),
      .toolArgumentsEnd(id: "c", json: #"{"plan":"Fire it."}"#), .text("Waiting."),
      .toolResult(id: "c", output: "Not today.", isError: true),
    ])
    #expect(shown == "○ ExitPlanMode (started)\n\n  Fire it.\n\nWaiting.\n\n✗ ExitPlanMode (failed)\n  ▎ Not today.\n")
  }

  @Test func fullDetailCutsALongResult() {
    let shown = text("{}", output: (1...3000).map { "row \($0)\n" }.joined(), detail: .full)
    #expect(shown.contains("\nrow 30\n[2960 lines left out]\nrow 2991\n"))
    #expect(!text("{}", output: String(repeating: "row\n", count: 41), detail: .full).contains("left out"))
  }

  @Test func aNoteHasALineOfItsOwnAndIsNoMarkdown() {
    let shown = text(of: [.text("One."), .note("A *slow* \u{1B}start"), .text("Two.")], detail: .hidden)
    #expect(shown == "One.\n\n› A *slow* ␛start\n\nTwo.\n")
  }
}
