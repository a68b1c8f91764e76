import Foundation
import TestSupport
import Testing

/// The samples are model-written.
@Suite(.timeLimit(.minutes(5))) struct SavedConversationTests {
  private static let folder = Project.root + "/Examples/Saved"
  private static let chat = #"{"role":"user","content":"Why?"}\#n{"role":"assistant","content":"So."}\#n"#

  private func run(_ arguments: String..., on input: String = "") throws -> Command.Result {
    try Command([Project.program("mdstream")] + arguments).run(input: Array(input.utf8))
  }

  @Test(arguments: [
    #"{"conversations":[{"from":"human","value":"Why?"},{"from":"gpt","value":"So."}]}"#,
    #"{"contents":[{"role":"user","parts":[{"text":"Why?"}]},{"role":"model","parts":[{"text":"So."}]}]}"#,
    #"{"messages":[{"type":"human","content":"Why?"},{"type":"ai","content":"So."}]}"#,
    #"{"messages":[{"role":"user","content":"Why?"}],"response":"So."}"#,
    #"[{"role":"user","content":[{"type":"input_text","text":"Why?"}]},{"type":"message","role":"assistant","content":[{"type":"output_text","text":"So."}]}]"#,
    "\u{FEFF}" + chat.replacing("\n", with: "\r\n"),
  ])
  func messagesOfEachShapeReadAlike(input: String) throws {
    #expect(try run(on: input) == .init(output: "[User (1)]\n\nWhy?\n\n[Assistant]\n\nSo.\n", errors: "", status: 0))
  }

  @Test(arguments: [
    (chat + #"{"role":"user","content":"And th"#, "And th", "cut short", 3),
    (#"[{"role":"user","content":"Why?"},"#, "Why?", "cut short", 3),
    (#"{"role":"user","content":"Why?"}\#nnot json\#n{"role":"assistant","content":"So."}"#, "So.", "line 2", 2),
    (#"{"messages":[{"role":"user","content":"Why?"}],"chosen":"It is the seal."}"#, "Why?", "kind 'chosen'", 0),
    (chat + #"{"type":"aside","text":"Lost words"}"#, "So.", "unknown kind 'aside'", 0),
    (#"{"custom_id":"a","response":{"status_code":500,"body":{"error":{"message":"no oven"}}}}"#, "a", "no oven", 1),
  ])
  func whatWasNotReadIsTold(input: String, shown: String, told: String, status: Int32) throws {
    let result = try run(on: input)
    #expect(result.output.contains(shown) && result.errors.contains(told) && result.status == status, "\(result)")
  }

  @Test(arguments: [
    #"{"mapping":{"a":{"children":["b"]}}}"#, #"{"role":"user","name":"b"}"#, #"{"messages":["a","b"]}"#,
  ])
  func aModelsJSONThatResemblesOneStaysCode(json: String) throws {
    #expect(try run(on: json).output.contains(json))
  }

  @Test func aPromptHasNeitherCodeToTakeNorReasoning() throws {
    let input = #"[{"role":"assistant","content":"x"},{"role":"user","content":"<think>mine</think>\n```\nrm a\n```"}]"#
    let chat = #"{"messages":\#(input)}"#
    #expect(try run(on: chat).output.contains("mine"))
    #expect(try run("--block", "last", on: chat).status == 1)
  }

  @Test func whatIsAskedForAndMissingFails() throws {
    #expect(try run("--turn", "2", on: Self.chat).errors.contains("no turn 2"))
    #expect(try run("--conversation", "cake", Self.folder).status == 1)
    #expect(try run("--list", on: "Just words").status == 2)
    #expect(try run("--turn", "3-2", on: Self.chat).status == 2)
  }

  @Test func aFolderIsCountedThroughAllItsFiles() throws {
    #expect(
      try run("--list", Self.folder).output.split(separator: "\n").map { $0.prefix(4) } == ["   1", "   2", "   3"])
    #expect(try run("--conversation", "3", Self.folder).output.hasPrefix("Two tides"))
  }

  @Test func theOutlineOfADocumentIsItsHeadings() throws {
    #expect(
      try run("--toc", "--to", "markdown", on: "# A *b*\n\ntext\n\n### C\n\n## D").output == "- A b\n  - C\n  - D\n")
  }

  @Test func aPageHasAnIndexAndFoldsCallsAndReasoning() throws {
    let page = try run("--standalone", Self.folder + "/agent.jsonl").output
    #expect(
      page.contains(##"<a href="#m3">How do I test the fix?</a>"##)
        && page.contains(#"<article id="m3" class="prompt">"#))
    #expect(page.contains(#"<details class="aside">"#) && page.contains("minutes * 6"))
    let bare = try run("--standalone", "--tools", "line", "--reasoning", "hide", Self.folder + "/agent.jsonl").output
    #expect(!bare.contains("<details") && !bare.contains("minutes * 6") && !bare.contains("unit may"))
  }

  @Test func aFileIsFollowedAsItGrows() throws {
    let folder = try TemporaryFolder()
    defer { withExtendedLifetime(folder) {} }
    let script = """
      cd \(folder.path); echo '{"role":"user","content":"Why?"}' >log; mdstream --follow log >out &
      until grep -q Why out; do sleep 0.05; done; echo '{"role":"assistant","content":"So."}' >>log
      until grep -q So out; do sleep 0.05; done; : >log; wait $!
      """
    #expect(try shell(script).run().errors.contains("has become shorter"))
  }

  @Test func checkNamesTheAnswersOfSavedConversations() throws {
    let folder = try TemporaryFolder()
    defer { withExtendedLifetime(folder) {} }
    let export = String(decoding: try Project.bytes(at: Self.folder + "/conversations.json"), as: UTF8.self)
    let result = try run(
      "check", "--strict", try folder.write(export.replacing("Two minutes", with: "**Two").utf8, to: "a.json"))
    #expect(result.status == 1 && result.output.contains("Green tea, turn 2") && result.output.contains("3 answers"))
  }

  @Test func theLibrarysOwnFormatShows() throws {
    let result = try run(Project.root + "/Tests/MDFoundationTests/Saved/history-2.json")
    #expect(result.output.contains("[ Pay ]") && result.output.contains("[Tea desk]\n\nI will lo"))
    #expect(!result.output.contains("An earlier answer"))
  }
}
