import MDPlayback
import MDRender

/// An option of the command.
typealias Flag = Option<CommandSettings>
private typealias Shared = Option<Settings>

/// The options that every front has, and those that only the command has.
extension Flag {
  static let rendering: [Flag] =
    (Shared.output + Shared.wire + Shared.content + Shared.pacing).map { $0.name == "theme" ? theme($0) : Flag($0) }
    + own

  static let checking: [Flag] =
    [
      .toggle("update", "Record each file's rendering in FILE.expected, or with --baseline the findings.") {
        $0.check.updates = $1
      },
      .toggle("strict", "Deny every rule that is not allowed.") { $0.check.isStrict = $1 },
      verdict("deny", denies: true, "Let a rule fail the run."),
      verdict("allow", denies: false, "Drop a rule's findings."),
      Flag("allow-scheme", .value("SCHEME"), or: "a scheme such as tel", help: "Allow links of another scheme.") {
        settings, text in
        settings.check.schemes += text.lowercased().split(whereSeparator: ",:/".contains).map(String.init)
        return !text.isEmpty
      },
      .path("baseline", "Let the findings pass that --update has recorded in FILE, and fail all others.") {
        $0.check.baselinePath = $1
      },
      Flag(
        "group-by", .value("POINTER"), or: "a JSON pointer such as /model",
        help: "Give each rule's rate for each value in the records."
      ) { settings, text in
        settings.check.groupPointer = text
        return text.hasPrefix("/")
      },
      Flag(
        "name-at", .value("POINTER"), or: "a JSON pointer such as /doc_id",
        help: "Name each answer of a log by the value there. Give it again for a name of several parts."
      ) { settings, text in
        settings.check.namePointers.append(text)
        return text.hasPrefix("/")
      },
      .choice(
        "format", "FORM", CheckSettings.Format.allCases.map { ($0.rawValue, $0) },
        "How to write the results. Default: text."
      ) { $0.check.format = $1 },
      .path("html", "Also write a page with the rates and the findings.") { $0.check.htmlPath = $1 },
      .path("junit", "Also write the results as JUnit XML.") { $0.check.junitPath = $1 },
      .toggle(
        "replay", isOnByDefault: true, "Whether mdstream's own promises are verified, which takes most of the time."
      ) {
        $0.check.replays = $1
      },
      .number("seed", upTo: 1 << 30, "Choose other random cuts.") { $0.check.seed = $1 },
    ] + (Shared.formats + [Shared.dialect]).map { Flag($0) } + [help]

  static let own: [Flag] = [
    .choice(
      "color", "WHEN", [("auto", Bool?.none), ("always", true), ("never", false)],
      "When to style text. Default: auto, which honours NO_COLOR, CLICOLOR, FORCE_COLOR and TERM=dumb."
    ) { $0.playback.text.isStyled = $1 },
    .toggle("list", "List the saved conversations in the files or folders: number, date, turns and title.") {
      $0.selection.view = $1 ? .list : .messages
    },
    Flag(
      "conversation", .value("WHICH"), or: "a number from --list, or a part of a title",
      help: "Show only that saved conversation."
    ) { settings, text in
      settings.selection.conversation = text
      return !text.isEmpty
    },
    Flag(
      "turn", .value("WHICH"), choices: ["last"], or: "a number from 1, or a range such as 2-5",
      help: "Show only those turns. A turn is a prompt with all that answers it."
    ) { settings, text in
      settings.selection.turns = Selection.Turns(text)
      return settings.selection.turns != nil
    },
    .toggle("toc", "Show only the outline: a document's headings, or a conversation's numbered prompts.") {
      $0.selection.view = $1 ? .outline : .messages
    },
    .toggle("follow", "Go on reading the file as it grows, until Ctrl-C.") { $0.follows = $1 },
    .toggle("copy", "Also put a code block on the clipboard: that of --block, or the last.") { $0.copies = $1 },
    .path("save", "Also write the answer's markdown to FILE, as it arrives.") { $0.savePath = $1 },
    .toggle("pager", "On a terminal, page through MDSTREAM_PAGER, PAGER or 'less -RF'.") { $0.usesPager = $1 },
    Flag(
      "run", .rest("COMMAND"), or: "a program, and then its arguments",
      help: "Run a program on a terminal of its own, and render what it writes. Its prompts show as they are."
    ) { _, _ in true },
    .toggle("stats", "Report first-token delay, rate, token usage, cost and finish reason on standard error.") {
      $0.showsStatistics = $1
    },
    .toggle("config", isOnByDefault: true, "Whether the settings file, $XDG_CONFIG_HOME/mdstream/config, is read.") {
      $0.readsSettingsFile = $1
    },
    .choice(
      "generate", "WHAT", Manual.allCases.map { ($0.rawValue, $0) },
      "Print the man page, the table of options, or a shell's completions."
    ) { $0.request = .manual($1) },
    help,
    .action("version", "Print the version.", request: .version),
  ]

  private static let help = action("help", "Print this help.", request: .help)

  private init(_ shared: Shared) {
    self.init(shared.name, shared.kind, choices: shared.choices, or: shared.otherValues, help: shared.help) {
      shared.set(&$0.playback, $1)
    }
    needs = shared.needs
  }

  /// Only the command can read a theme's file or ask a terminal. It does that once all the options are known.
  private static func theme(_ shared: Shared) -> Flag {
    var flag = Flag(shared)
    flag.choices.insert("auto", at: 0)
    flag.otherValues = "a theme file"
    flag.help = "Colours and symbols. Default: MDSTREAM_THEME, or colours for any background. auto asks the terminal."
    flag.set = { settings, text in
      settings.themeName = text
      // Any theme makes the same demand of the form, and `resolve` puts the real one in its place.
      return shared.set(&settings.playback, "default")
    }
    return flag
  }

  private static func action(_ name: String, _ help: String, request: CommandSettings.Request) -> Flag {
    Flag(name, .action, help: help) { settings, _ in
      settings.request = request
      return true
    }
  }

  private static func path(_ name: String, _ help: String, set: @escaping @Sendable (inout Target, String) -> Void)
    -> Flag
  {
    Flag(name, .value("FILE"), or: "a file name", help: help) { settings, text in
      set(&settings, text)
      return !text.isEmpty
    }
  }

  private static func verdict(_ name: String, denies: Bool, _ help: String) -> Flag {
    Flag(name, .value("RULE"), choices: ["all"] + CheckSettings.ruleNames, help: help) { settings, text in
      let rules = text == "all" ? CheckSettings.ruleNames : text.split(separator: ",").map(String.init)
      for rule in rules { settings.check.verdicts[rule] = denies }
      return !rules.isEmpty && rules.allSatisfy(CheckSettings.ruleNames.contains)
    }
  }
}

extension Option {
  /// What help calls its value. Nil if it takes none.
  var placeholder: String? {
    switch kind {
    case .value(let word), .rest(let word): word
    case .toggle, .action: nil
    }
  }

  /// As the command line has it. A switch has two, of which the first changes the default.
  var spellings: [String] {
    guard case .toggle(let isOnByDefault) = kind else { return ["--" + name] }
    return isOnByDefault ? ["--no-" + name, "--" + name] : ["--" + name, "--no-" + name]
  }
}
