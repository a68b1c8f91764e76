import Foundation
import TestSupport
import Testing

/// What a script relies on: a fault destroys nothing, hands over nothing half made, and reaches the status.
@Suite struct LossTests {
  private static func stream(_ text: String, finish: String) -> String {
    #"data: {"choices":[{"delta":{"content":"\#(text)"},"finish_reason":"\#(finish)"}]}\#n\#ndata: [DONE]\#n\#n"#
  }

  private func output(of line: String) throws -> String {
    let folder = try TemporaryFolder()
    defer { withExtendedLifetime(folder) {} }
    return try shell("cd \(folder.path); \(line)").run().output
  }

  @Test(arguments: ["false", "echo", #"echo '{"error":"no"}'"#])
  func noAnswerChangesNoFile(source: String) throws {
    let line = "echo old >old; \(source) | mdstream --save old; \(source) | mdstream --save new; cat old; ls"
    #expect(try output(of: line) == "old\nold\n")
  }

  @Test(arguments: [
    (stream("```sh\\nls\\n```\\n\\n```sh\\nrm -r /srv/", finish: "length"), "last", "", 3),
    (stream("```sh\\nls\\n```\\n\\n```sh\\nrm -r /srv/", finish: "length"), "1", "ls\n", 0),
    (stream("```sh\\nls\\n```\\n\\nAnd th", finish: "length"), "last", "ls\n", 0),
    (stream("```sh\\nls", finish: "stop"), "sh", "ls\n", 0),
    (stream("#!/bin/sh\\nrm -r /srv/", finish: "length"), "last", "", 3),
    ("- Run:\n  ```sh\n  rm -r /srv/", "sh", "", 3), ("#!/bin/sh\nls -l\n", "last", "#!/bin/sh\nls -l\n", 0),
    ("> ```sh\n> ls\n\nDone.", "last", "ls\n", 0),
  ])
  func codeThatWasCutOffIsNotHandedOver(input: String, block: String, code: String, status: Int) throws {
    let result = try mdstream("--block", block, input: input)
    #expect(result.output == code && result.status == status)
  }

  @Test func cutCodeIsNotCopiedAndFailsWhereItIsPrinted() throws {
    let setup = "printf '#!/bin/sh\\ncat >clip' >pbcopy; chmod +x pbcopy; printf '```sh\\nrm -r /' >a.md"
    let line = "PATH=.:$PATH mdstream --copy a.md >/dev/null; echo $?; mdstream --to code a.md; echo $?; ls clip"
    #expect(try output(of: "\(setup); \(line)") == "3\nrm -r /\n3\n")
  }

  @Test(arguments: [(stream("Two.", finish: "stop"), 2), ("data: {\"error\":{\"message\":\"lost\"}}\n\n", 1)])
  func whatFollowsTheEndMarkerReachesTheStatus(rest: String, status: Int) throws {
    let result = try mdstream(input: Self.stream("One.", finish: "stop") + rest)
    #expect(result.output == "One.\n" && result.status == status && !result.errors.isEmpty)
  }

  @Test func anEarlierTurnsLimitIsStillTold() throws {
    let turns = ["length", "stop"].map { #"{"done":true,"response":"Word","done_reason":"\#($0)"}\#n"# }
    #expect(try mdstream(input: turns.joined()).errors.contains("token limit"))
  }

  @Test(arguments: ["UTF-32LE", "UTF-32BE", "UTF-16BE"])
  func wideEncodingsAreRead(encoding: String) throws {
    #expect(try output(of: "printf '\u{FEFF}**Té** 🍵' | iconv -f UTF-8 -t \(encoding) | mdstream") == "Té 🍵\n")
  }

  @Test func aFlagUndoesUnsafeInTheSettings() throws {
    let line = "mkdir mdstream; echo --unsafe >mdstream/config; echo '<script>' | XDG_CONFIG_HOME=. mdstream --to html"
    #expect(try output(of: line).contains("<script>"))
    #expect(try !output(of: line + " --no-unsafe").contains("<script>"))
  }

  @Test func controlCWaitsForThePager() throws {
    let tmux = try Tmux()
    try tmux.folder.write(String(repeating: "A line.\n\n", count: 30_000).utf8, to: "a.md")
    try tmux.folder.write("trap '' INT; echo paging; sleep 2; echo left".utf8, to: "pager")
    try tmux.enter("PAGER='sh pager; :' mdstream --pager a.md; echo end$?")
    try tmux.history(having: "paging")
    try tmux.run("send-keys", "C-c")
    #expect(try tmux.history(having: "end130").contains("left\nend130"))
  }
}
