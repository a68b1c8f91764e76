import Foundation
import TestSupport
import Testing

@Suite(.timeLimit(.minutes(5))) struct EndToEndTests {
  @Test(arguments: [
    ("happy", 0, "timer 4m\n", ""), ("error", 1, "Steep it for four", "the model fell over"),
    ("refused", 1, "", "the key is not valid"), ("dropped", 3, "Steep it for four", "stopped before"),
    ("card", 0, "┃ Ready", ""), ("handoff", 0, "Tea desk (human agent)\nTry", ""),
  ])
  func curlIsPipedIntoTheCommand(scenario: String, status: Int32, text: String, message: String) throws {
    let server = try Server()
    let result = try withExtendedLifetime(server) {
      try shell("curl -sN --noproxy '*' \(server.address)/\(scenario) | mdstream").run()
    }
    #expect(result.status == status)
    #expect(text.isEmpty ? result.output.isEmpty : result.output.contains(text))
    #expect(message.isEmpty ? result.errors.isEmpty : result.errors.contains(message))
  }

  @Test func editsAreLinesOfJSON() throws {
    let lines = try mdstream("--to", "edits", "--chunk", "8", input: "- a **bold**").output.split(separator: "\n")
    #expect(
      lines.dropFirst().first
        == #"{"received":12,"final":false,"edits":[{"at":6,"remove":0,"runs":[{"text":"ld","style":["strong"],"list":1}]}]}"#
    )
    #expect(lines.last?.contains(#""final":true"#) == true)
  }

  @Test func aSlowLongAnswerLandsOnceOnATerminal() throws {
    let (server, terminal) = (try Server(), try PseudoTerminal(columns: 40, rows: 8))
    defer { withExtendedLifetime(server) {} }
    let process = shell("curl -sN --noproxy '*' \(server.address)/slow | mdstream").makeProcess()
    process.standardOutput = terminal.device
    try process.run()
    var output: [UInt8] = []
    terminal.read(from: process) {
      output += $0
      return false
    }
    var screen = Screen(columns: 40, rows: 8)
    screen.write(String(decoding: output, as: UTF8.self))
    #expect(screen.history == (1...60).map { "• line \($0) of a long list" }.joined(separator: "\n"))
    #expect(screen.faults == [] && process.terminationStatus == 0)
  }

  @Test func controlCKeepsTheTextAndRestoresTheTerminal() throws {
    let (terminal, input) = (try PseudoTerminal(columns: 40, rows: 8), Pipe())
    // Test threads block signals, and a child would inherit that.
    let process = Command(["--default-signal", Project.program("mdstream"), "--reveal", "off"]).makeProcess()
    (process.standardInput, process.standardOutput) = (input, terminal.device)
    try process.run()
    input.fileHandleForWriting.write(Data("Half **done".utf8))
    var screen = Screen(columns: 40, rows: 8)
    terminal.read(from: process) {
      screen.write(String(decoding: $0, as: UTF8.self))
      return screen.history.contains("done")
    }
    #expect(!terminal.echoes)
    kill(process.processIdentifier, SIGINT)
    terminal.read(from: process) {
      screen.write(String(decoding: $0, as: UTF8.self))
      return false
    }
    #expect(process.terminationStatus == 130 && terminal.echoes && screen.history == "Half done")
  }

  @Test func withNoInputOnATerminalItPrintsUsage() throws {
    let (terminal, process) = (
      try PseudoTerminal(columns: 80, rows: 8), shell("mdstream 2>&1 | grep -q Usage").makeProcess()
    )
    process.standardInput = terminal.device
    try process.run()
    process.waitUntilExit()
    #expect(process.terminationStatus == 0)
  }

  @Test(arguments: [
    ("yes $'a\\n' | mdstream | head -1; exit ${PIPESTATUS[1]}", 0, ""),
    ("echo a | mdstream >/dev/full", 2, "No space left"),
    ("mdstream /", 2, "Is a directory"), ("mdstream /no/such", 2, "cannot read /no/such"),
    ("mdstream </dev/null", 0, ""),
    ("printf 'a\\377' | mdstream", 0, "not valid UTF-8"), ("mdstream --widht 3", 2, "did you mean '--width'?"),
    ("mdstream --to htm", 2, "did you mean 'html'?"), ("mdstream --width 0", 2, "from 1 to"),
    ("mdstream --theme drak", 2, "did you mean 'dark'?"), ("echo a | mdstream --stats", 0, "first token after"),
    ("printf '>%.0s' {1..40} | mdstream", 0, "past a limit"),
    ("mdstream check /dev/null/x | grep directory >&2; exit ${PIPESTATUS[0]}", 2, "Not a directory"),
  ])
  func eachFaultHasItsStatusAndNamesItsCause(line: String, status: Int32, message: String) throws {
    let result = try shell(line).run()
    #expect(result.status == status)
    #expect(
      message.isEmpty
        ? result.errors.isEmpty : result.errors.contains(message) && result.errors.count { $0 == "\n" } == 1)
  }

  @Test func colourFollowsTheEnvironmentUnlessAnOptionSaysOtherwise() throws {
    #expect(try mdstream(input: "**a**", environment: ["CLICOLOR_FORCE": "1"]).output == "\u{1B}[1ma\u{1B}[0m\n")
    #expect(
      try mdstream("--to", "ansi", input: "**a**", environment: ["NO_COLOR": "1"]).output == "\u{1B}[1ma\u{1B}[0m\n")
    #expect(try mdstream("--color", "always", input: "**a**", environment: ["NO_COLOR": "1"]).output != "a\n")
    #expect(try mdstream(input: "- a", environment: ["MDSTREAM_THEME": "ascii"]).output == "* a\n")
  }

  @Test(arguments: ["plain", "html"], ["chat", "gfm"])
  func aFileResolvesTheDefinitionsThatComeAfterTheirUse(form: String, dialect: String) throws {
    let folder = try TemporaryFolder()
    let text = "See [a] and [b].\n\n" + String(repeating: "More words.\n\n", count: 6000) + "[a]: https://c.example\n"
    try folder.write(text.utf8, to: "a.txt")
    let output = try mdstream("--to", form, "--dialect", dialect, folder.path + "/a.txt").output
    let link = form == "html" ? "<a href=\"https://c.example\">a</a>" : "a (https://c.example)"
    #expect(output.prefix(60).contains("See \(link) and [b]."))
    #expect(output.contains("[a]:") == (dialect == "chat"))
  }

  @Test func saveWritesTheMarkdownAndNeverOverItsInput() throws {
    let folder = try TemporaryFolder()
    let path = folder.path + "/a.md"
    #expect(try mdstream("--save", path, Project.root + "/Corpus/providers/anthropic.sse").status == 0)
    #expect(try mdstream("--save", path, path).status == 2)
    #expect(try folder.read("a.md") == "Steep it for **four** minutes, then pour.")
  }

  @Test func checkRecordsComparesAndReports() throws {
    let folder = try TemporaryFolder()
    #expect(try mdstream("check", folder.path).errors.contains("found no file"))
    try folder.write("one **two\n".utf8, to: "a.md")
    #expect(try mdstream("check", "--update", folder.path).status == 0)
    #expect(try mdstream("check", "--strict", folder.path).status == 1)
    try folder.write("one\n".utf8, to: "a.md")
    let result = try mdstream("check", "--junit", folder.path + "/r.xml", folder.path + "/missing.md", folder.path)
    #expect(result.status == 1 && result.output.contains("-one **two\n+one\n"))
    #expect(try folder.read("r.xml").contains(#"tests="2" failures="1" errors="1""#))
  }

  @Test func theCorpusIsAsExpected() throws {
    let result = try mdstream("check", Project.root + "/Corpus")
    let count = Project.files(in: "Corpus").count { $0.hasSuffix(".expected") }
    #expect(result.status == 0, "\(result.output)")
    #expect(
      count >= 80 && result.output.contains("\(count) answers in") && result.output.contains("\n\(count) compared"))
  }
}
