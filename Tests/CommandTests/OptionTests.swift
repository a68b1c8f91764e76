import Foundation
import TestSupport
import Testing

/// Each row of the table of options has a shell line here, in which it makes a difference.
@Suite(.timeLimit(.minutes(5))) struct OptionTests {
  struct Trial: Sendable, CustomTestStringConvertible {
    let name: String
    /// The option as it is given. The line is run with it in place of `@`, and then without it.
    let flag: String
    let line: String
    /// What only the first run prints, on either output.
    let sign: String

    init(_ name: String, _ flag: String, _ line: String, _ sign: String) {
      self.name = name
      self.flag = flag
      self.line = line
      self.sign = sign
    }

    var testDescription: String { flag }
  }

  private static let files = [
    "a.md": "one two\nthree four five $x^2$ [six](https://a.example) ![i](https://b.example/i.png) <hr>\n\n"
      + "```py\nif a\n```\n\n```mermaid\ngraph LR\nA-->B\n```\n\n- ~~b~~ [c](tel:1)\n",
    "think.md": "<think>Hm.</think>Yes.", "open.md": "a **b",
    "odd.sse": "data: {\"odd\":\"Hello\"}\n\ndata: [DONE]\n\n",
    "log.jsonl": "{\"m\":\"big\",\"t\":\"a **b\"}\n{\"m\":\"small\",\"t\":\"a\"}\n",
    "config/mdstream/config": "--to html",
    "bin/pbcopy": "#!/bin/sh\nsed s/^/copied:/ >clip",
  ]
  private static let export = Project.root + "/Examples/Saved/conversations.json"
  private static let agent = Project.root + "/Corpus/agents/codex.ndjson"

  static let trials = [
    Trial("from", "--from markdown", "mdstream @ odd.sse", "[DONE]"),
    Trial("text-at", "--text-at /odd", "mdstream @ odd.sse 2>/dev/null", "Hello"),
    Trial(
      "first-turn", "--first-turn", "cat \(agent) \(agent) | mdstream @ | cmp - <(mdstream \(agent)) && echo same",
      "same"),
    Trial("dialect", "--dialect commonmark", "mdstream --to html @ a.md", "~~b~~"),
    Trial("join-lines", "--join-lines", "mdstream @ <a.md", "two three"),
    Trial("reasoning", "--reasoning show", "mdstream @ think.md", "Hm."),
    Trial("reasoning", "--reasoning fold", "mdstream --to live --chunk 2 @ think.md", "Thought for"),
    Trial("tools", "--tools hide", "mdstream @ \(agent) | grep -c ✓ | sed s/^/count:/", "count:0"),
    Trial("math", "--math tex", "mdstream @ a.md", "x^2"),
    Trial("diagrams", "--diagrams draw", "mdstream @ a.md", "│ A"),
    Trial("highlight", "--no-highlight", "mdstream --to html @ a.md", ">if a"),
    Trial("link-hosts", "--link-hosts c.example", "mdstream --to html @ a.md", "(https://a.example)"),
    Trial("image-origins", "--image-origins https://b.example", "mdstream --to html @ a.md", "<img"),
    Trial("to", "--to tree", "mdstream @ a.md", "paragraph @0"),
    Trial("block", "--block python", "mdstream @ a.md | head -1", "if a"),
    Trial("standalone", "--standalone", "mdstream @ a.md", "<title>a.md</title>"),
    Trial("unsafe", "--unsafe", "mdstream --to html @ a.md", "<hr>"),
    Trial("width", "--width 10", "mdstream @ a.md", "three four\n"),
    Trial("max-width", "--max-width 10", "COLUMNS=80 mdstream --to ansi @ a.md", "three four\n"),
    Trial("colors", "--colors truecolor", "mdstream --to ansi --theme dark @ a.md", "38;2;"),
    Trial("hyperlinks", "--no-hyperlinks", "mdstream --to ansi @ a.md", "(https://a.example)"),
    Trial("theme", "--theme ascii", "mdstream @ a.md", "* ~~b"),
    Trial(
      "theme", "--theme auto",
      "cmp <(COLORFGBG='0;15' mdstream --to ansi @ a.md) <(mdstream --to ansi --theme light a.md) && echo same", "same"),
    Trial("chunk", "--chunk 2", "mdstream --to patches @ open.md", "\"received\":2,"),
    Trial("reveal", "--reveal 100", "mdstream --to patches @ a.md | wc -l | sed s/^[0-9][0-9]*[0-9]$/many/", "many"),
    Trial("color", "--color always", "mdstream @ a.md", "\u{1B}["),
    Trial("list", "--list", "mdstream @ \(export)", "2024-02-29"),
    Trial("conversation", "--conversation tides", "mdstream @ \(export) | head -1", "Two tides"),
    Trial("turn", "--turn 2", "mdstream @ \(export) | head -6", "how long"),
    Trial("toc", "--toc", "mdstream @ \(export)", "2. And for"),
    Trial(
      "follow", "--follow", "mdstream @ a.md >out & until grep -qs one out; do sleep 0.05; done; : >a.md; wait",
      "has become shorter"),
    Trial("copy", "--copy", "PATH=bin:$PATH mdstream @ a.md; cat clip", "copied:graph LR"),
    Trial("save", "--save saved", "mdstream @ think.md >/dev/null; cat saved", "Yes."),
    Trial("pager", "--pager", "PAGER='sed s/^/paged:/' script -qec 'mdstream @ open.md' /dev/null", "paged:a"),
    Trial("pager", "--no-pager", "PAGER=true script -qec 'mdstream --pager @ open.md' /dev/null", "a **b"),
    Trial("run", "--run echo '*ran*'", "mdstream --to html @", "<em>ran</em>"),
    Trial("stats", "--stats", "mdstream @ open.md", "5 bytes"),
    Trial("config", "--no-config", "XDG_CONFIG_HOME=config mdstream @ open.md | sed s/^/:/", ":a **b"),
    Trial("generate", "--generate fish", "mdstream @ open.md", "complete -c"),
    Trial("help", "-h", "mdstream @ open.md", "Usage:"),
    Trial("version", "--version", "mdstream @ open.md", "mdstream 0."),
    Trial("update", "--update", "mdstream check @ open.md; cat open.md.expected", "<p>a **b</p>"),
    Trial("strict", "--strict", "mdstream check @ think.md; echo status:$?", "status:1"),
    Trial("deny", "--deny leftover-marker", "mdstream check @ open.md; echo status:$?", "status:1"),
    Trial("allow", "--allow all", "mdstream check --strict @ open.md; echo status:$?", "status:0"),
    Trial(
      "allow-scheme", "--allow-scheme tel", "mdstream check --deny blocked-link @ a.md; echo status:$?", "status:0"),
    Trial("baseline", "--baseline known", "mdstream check --update @ open.md >/dev/null; cat known", "leftover-marker"),
    Trial("group-by", "--group-by /m", "mdstream check --text-at /t @ log.jsonl", "small"),
    Trial("name-at", "--name-at /m", "mdstream check --text-at /t @ log.jsonl", "(big)"),
    Trial("format", "--format github", "mdstream check @ open.md", "::warning"),
    Trial("html", "--html page", "mdstream check @ open.md; cat page", "<html"),
    Trial("junit", "--junit report", "mdstream check @ open.md; cat report", "<testsuite"),
    Trial("replay", "--no-replay", "mdstream check @ open.md | grep -c frames | sed s/^/count:/", "count:0"),
    // The cuts show only if one of them finds a fault, so the library's tests see what a seed does.
    Trial("seed", "--seed 0", "mdstream check @ open.md", "--seed takes a whole number"),
  ]

  private func output(of line: String) throws -> String {
    let folder = try TemporaryFolder()
    defer { withExtendedLifetime(folder) {} }
    _ = try shell("cd \(folder.path); mkdir -p bin config/mdstream").run()
    for (name, text) in Self.files { try folder.write(text.utf8, to: name) }
    return try shell("cd \(folder.path); chmod +x bin/*; exec 2>&1; \(line)").run().output
  }

  @Test(arguments: trials)
  func eachOptionMakesADifference(trial: Trial) throws {
    #expect(try output(of: trial.line.replacing("@", with: trial.flag)).contains(trial.sign))
    #expect(try !output(of: trial.line.replacing("@", with: "")).contains(trial.sign))
  }

  @Test func eachRowOfTheTableHasATrial() throws {
    let rows = try mdstream("--generate", "options").output.matches(of: /(?m)^\| `([a-z-]+)`/)
    #expect(Set(rows.map { String($0.1) }) == Set(Self.trials.map(\.name)))
  }

  @Test func thePageOfOptionsIsTheTable() throws {
    let page = String(decoding: try Project.bytes(at: "docs/options.md"), as: UTF8.self)
    #expect(try mdstream("--generate", "options").output == page, "run: mdstream --generate options >docs/options.md")
  }

  @Test(arguments: [
    ("XDG_CONFIG_HOME=config mdstream --block 1 a.md", "if a\n"),
    ("mdstream --to markdown --save saved think.md open.md; cat saved", "Yes.\n\na **bYes.\n\na **b"),
    (
      "mdstream --to html --unsafe --link-hosts a.example a.md",
      "mdstream: --unsafe lets any address pass, so it cannot honour --link-hosts\n"
    ),
  ])
  func optionsGoTogether(line: String, expected: String) throws {
    #expect(try output(of: line) == expected)
  }

  @Test func aFlagIsRefusedWhereASettingIsOnlyPassedOver() throws {
    let refusal = "mdstream: --diagrams draw needs the form ansi, plain, live, html or patches, not edits\n"
    #expect(try mdstream("--to", "edits", "--diagrams", "draw") == .init(output: "", errors: refusal, status: 2))
    let line = "echo --theme dark >config/mdstream/config; XDG_CONFIG_HOME=config mdstream --to html open.md"
    #expect(try output(of: line) == "<p>a **b</p>\n")
  }
}
