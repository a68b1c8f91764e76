import Foundation
import TestSupport
import Testing

@Suite struct DeskTests {
  private let answer = "1. One:\n\n   ```bash\n   \tls  \n   ```\n\n```py\nx = 1\n```\n"

  @Test(arguments: [("1", "\tls  \n"), ("sh", "\tls  \n"), ("last", "x = 1\n"), ("python", "x = 1\n")])
  func aBlockComesOutExactly(choice: String, code: String) throws {
    #expect(try mdstream("--to", "code", "--block", choice, input: answer).output == code)
  }

  @Test func missingCodeIsAFailure() throws {
    let result = try mdstream("--block", "3", input: answer)
    #expect(result == .init(output: "", errors: "mdstream: no code block 3: the answer has 2\n", status: 1))
  }

  @Test func onlyAMarkdownFileIsADocument() throws {
    let folder = try TemporaryFolder()
    let text = "a\nb <!-- c -->\n"
    let page = try folder.write(text.utf8, to: "a.MD")
    #expect(try mdstream(page).output == "a b\n")
    #expect(try mdstream("--no-join-lines", page).output == "a\nb\n")
    #expect(try mdstream(folder.write(text.utf8, to: "a.txt")).output == text)
    #expect(try mdstream(input: text).output == text)
  }

  @Test func settingsAreReadAndTheirMistakesHaveALine() throws {
    let folder = try TemporaryFolder()
    try FileManager.default.createDirectory(atPath: folder.path + "/mdstream", withIntermediateDirectories: true)
    let environment = ["XDG_CONFIG_HOME": folder.path]
    try folder.write("\u{FEFF}# mine\r\n--theme 'ascii'  # plain\r\n--join-lines\r\n".utf8, to: "mdstream/config")
    #expect(try mdstream(input: "- a\nb", environment: environment).output == "* a b\n")
    try folder.write("\n--widht 3\n".utf8, to: "mdstream/config")
    #expect(try mdstream(input: "a", environment: environment).errors.contains("config, line 2: unknown option"))
    #expect(try mdstream("--no-config", input: "a", environment: environment).status == 0)
  }

  @Test(arguments: [
    ("mdstream --save f missing", "old"), ("echo new | mdstream --save f >&-", "new\n"),
    ("seq 30000 | sed G | mdstream --save g | head -1; tail -n 2 g >f", "30000\n\n"),
  ])
  func saveLosesNothing(line: String, content: String) throws {
    let folder = try TemporaryFolder()
    try folder.write("old".utf8, to: "f")
    _ = try shell("cd \(folder.path); \(line)").run()
    #expect(try folder.read("f") == content)
  }

  @Test func theManualAndTheCompletionsKnowEveryOption() throws {
    let help = try mdstream("--help").output + mdstream("check", "--help").output
    let names = help.matches(of: /(?m)^  (?:-h, )?--([a-z-]+)/).map { String($0.1) }
    #expect(names.contains("run"))
    for kind in ["man", "bash", "zsh", "fish"] {
      let text = try mdstream("--generate", kind).output.replacingOccurrences(of: "\\-", with: "-")
      #expect(names.filter { !text.contains($0) } == [])
    }
  }

  @Test func aWrappedLinkHasAnID() throws {
    let output = try mdstream("--to", "ansi", "--width", "12", input: "[one two three four](https://a.example)").output
    #expect(output.count(of: "\u{1B}]8;id=wrapped;https://a.example") == 2)
  }
}
