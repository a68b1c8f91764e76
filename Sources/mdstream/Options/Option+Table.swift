import MDChat
import MDRender
import StreamMarkdown
import StreamWire

extension Option {
  static let rendering: [Option] = [
    .choice(
      "--to", "FORM", Settings.Form.allCases.map { ($0.rawValue, $0) }, \.form,
      "What to write. Default: ansi on a terminal, else plain."),
    Option(
      name: "--block", value: "WHICH", choices: ["last"], otherValues: "a number, or a language",
      help: "Pick one code block, for --to code or --copy. A language picks its first."
    ) { settings, text in
      settings.block = CodeChoice(text)
      return settings.block != nil
    },
    .flag("--copy", "Also put a code block on the clipboard. Default: the last.") { $0.copies = true },
    Option(
      name: "--run", value: "COMMAND", otherValues: "a program, and then its arguments", takesRest: true,
      help: "Run a program on a terminal of its own, and render what it writes. Its prompts show as they are."
    ) { _, _ in true },
    from, textAt, dialect,
    .flag("--join-lines", "Join the lines of a paragraph that was wrapped by hand.") { $0.lineJoining = .always },
    .number(
      "--width", upTo: 10_000, \.width,
      "Wrap prose at N columns. Default: the terminal's; plain text in a pipe is not wrapped."),
    .number("--max-width", upTo: 10_000, \.maxWidth, "Use at most N of the terminal's columns."),
    .flag("--pager", "On a terminal, page through MDSTREAM_PAGER, PAGER or 'less -RF'.") { $0.usesPager = true },
    .flag("--no-pager", "Do not page.") { $0.usesPager = false },
    .choice(
      "--color", "WHEN", [("auto", nil), ("always", true), ("never", false)], \.usesColor,
      "When to style text. Default: auto, which honours NO_COLOR, CLICOLOR, FORCE_COLOR and TERM=dumb."),
    Option(
      name: "--theme", value: "THEME", choices: ["auto"] + TerminalTheme.names, otherValues: "a theme file",
      help:
        "Colours and symbols. Default: MDSTREAM_THEME, or colours for any background. auto asks the terminal for its."
    ) { settings, text in
      settings.themeName = text
      return true
    },
    Option(
      name: "--reveal", value: "PACE", choices: ["auto", "off"], otherValues: "a number of graphemes a second",
      help: "How fast text appears. Default: auto, which smooths a stream shown on a terminal."
    ) { settings, text in
      settings.pace = text == "off" ? .off : Int(text).flatMap { $0 > 0 ? .graphemes(perSecond: $0) : nil }
      return settings.pace != nil || text == "auto"
    },
    .choice(
      "--reasoning", "MODE", [("show", .show), ("hide", .hide), ("fold", .fold)], \.reasoning,
      "Whether the model's reasoning is written. Default: show on a terminal, else hide. fold leaves one line with its duration."
    ),
    .choice(
      "--tools", "MODE", [("line", .line), ("full", .full), ("hide", .hidden)], \.toolDetail,
      "How much of a tool call is written. Default: line; full adds its arguments and its result."),
    .choice(
      "--math", "MODE", [("unicode", .converted), ("tex", .tex)], \.math,
      "Whether formulas are converted, or kept as TeX. Default: unicode, which is MathML in HTML."),
    .choice(
      "--diagrams", "MODE", [("auto", nil), ("draw", true), ("source", false)], \.drawsDiagrams,
      "Whether Mermaid is drawn. Default: auto, which draws in ANSI and in a standalone page."),
    .flag("--no-highlight", "Do not colour code.") { $0.highlights = false },
    .flag("--standalone", "Write a whole HTML page, with its style sheet.") { $0.isStandalone = true },
    .flag("--unsafe", "Let raw tags, images and any address into HTML. For trusted text only.") { $0.isUnsafe = true },
    .path("--save", \.savePath, "Also write the answer's markdown to FILE, as it arrives."),
    .number("--chunk", upTo: 1 << 30, \.chunkSize, "Cut the text into deltas of N bytes, each with its own frame."),
    .flag("--stats", "Report first-token delay, rate, token usage and finish reason on standard error.") {
      $0.showsStatistics = true
    },
    .flag("--no-config", "Ignore the settings file, $XDG_CONFIG_HOME/mdstream/config.") {
      $0.readsSettingsFile = false
    },
    .choice(
      "--generate", "WHAT", Manual.allCases.map { ($0.rawValue, .manual($0)) }, \.request,
      "Print the man page, or a shell's completions."),
    help,
    .flag("--version", "Print the version.") { $0.request = .version },
  ]

  static let checking: [Option] = [
    .flag("--update", "Record each file's rendering in FILE.expected, or with --baseline the findings.") {
      $0.check.updates = true
    },
    .flag("--strict", "Deny the standard rules, such as unclosed-fence.") { $0.check.isStrict = true },
    verdict("--deny", denies: true, "Let a rule fail the run."),
    verdict("--allow", denies: false, "Drop a rule's findings."),
    Option(
      name: "--allow-scheme", value: "SCHEME", otherValues: "a scheme such as tel",
      help: "Allow links of another scheme."
    ) { settings, text in
      settings.check.schemes += text.lowercased().split(whereSeparator: ",:/".contains).map(String.init)
      return !text.isEmpty
    },
    .path("--baseline", \.check.baselinePath, "Let the findings pass that --update has recorded in FILE."),
    Option(
      name: "--group-by", value: "POINTER", otherValues: "a JSON pointer such as /model",
      help: "Give each rule's rate for each value in the records."
    ) { settings, text in
      settings.check.groupPointer = text
      return text.hasPrefix("/")
    },
    .choice(
      "--format", "FORM", CheckSettings.Format.allCases.map { ($0.rawValue, $0) }, \.check.format,
      "How to write the results. Default: text."),
    .path("--html", \.check.htmlPath, "Also write a page with the rates and the findings."),
    .path("--junit", \.check.junitPath, "Also write the results as JUnit XML."),
    .flag("--no-replay", "Do not verify mdstream's own promises, which takes most of the time.") {
      $0.check.replays = false
    },
    .number("--seed", upTo: 1 << 30, \.check.seed, "Choose other random cuts."),
    from, textAt, dialect, help,
  ]

  private static func verdict(_ name: String, denies: Bool, _ help: String) -> Option {
    Option(name: name, value: "RULE", choices: ["all"] + CheckSettings.ruleNames, help: help) { settings, text in
      let rules = text == "all" ? CheckSettings.ruleNames : text.split(separator: ",").map(String.init)
      for rule in rules { settings.check.verdicts[rule] = denies }
      return !rules.isEmpty && rules.allSatisfy(CheckSettings.ruleNames.contains)
    }
  }

  private static let help = Option.flag("--help", short: "-h", "Print this help.") { $0.request = .help }

  private static let from = Option.choice(
    "--from", "FORMAT", WireFormat.all.map { ($0.name, $0) }, \.format,
    "How the input is framed. Default: auto, which decides from the first bytes.")

  private static let textAt = Option(
    name: "--text-at", value: "POINTER", otherValues: "a JSON pointer such as /delta/text",
    help:
      "Where the text lies in each JSON event of an unknown server. For check, also in each record of a log."
  ) { settings, text in
    guard let format = WireFormat(textAt: text) else { return false }
    settings.format = format
    settings.pointer = text
    return true
  }

  private static let dialect = Option.choice(
    "--dialect", "NAME", [("chat", .chat), ("gfm", .gfm), ("commonmark", .commonmark)], \.dialect,
    "The kind of markdown. Default: chat, which is gfm with rules for what models write.")
}
