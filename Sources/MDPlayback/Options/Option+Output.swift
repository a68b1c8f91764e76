import MDRender

extension Option<Settings> {
  package static let sizeLimit = 10_000

  /// The form of the output, and its look. The web component has one form, and so none of these.
  package static let output: [Self] = [
    .choice(
      "to", "FORM", FormName.allCases.map { ($0.rawValue, $0) },
      "What to write. Default: ansi on a terminal, else plain. The libraries default to html."
    ) { $0.form = $1 },
    Self(
      "block", .value("WHICH"), choices: ["last"], or: "a number from 1, or a language",
      help: "Pick one code block. A language picks its first."
    ) { settings, text in
      guard let choice = CodeChoice(text) else { return false }
      settings.text.block = choice
      return true
    }
    .needing([.code]),
    toggle("standalone", "Write a whole HTML page, with its style sheet.") { $0.isStandalone = $1 }
      .needing([.html], for: "on"),
    toggle("unsafe", "Let raw tags, images and any address into HTML. For trusted text only.") { $0.isUnsafe = $1 }
      .needing(FormName.pages, for: "on"),
    number(
      "width", upTo: sizeLimit,
      "Wrap prose at N columns. Default: the terminal's; text in a pipe is not wrapped. HTML leaves that to the browser."
    ) {
      $0.text.width = $1
    }
    .needing(FormName.text + [.html]),
    number("max-width", upTo: sizeLimit, "Use at most N of the terminal's columns.") { $0.text.maxWidth = $1 }
      .needing(FormName.text),
    choice(
      "colors", "DEPTH",
      [("16", ColorDepth?.some(.ansi16)), ("256", .ansi256), ("truecolor", .trueColor), ("none", nil)],
      "How many colours styled text has. Default: the terminal's, or else 16."
    ) { $0.text.colors = .some($1) }
    .needing(FormName.text),
    toggle(
      "hyperlinks", isOnByDefault: true, "Whether styled text has OSC 8 links. Default: where the terminal has them."
    ) {
      $0.text.usesHyperlinks = $1
    }
    .needing(FormName.text, for: "on"),
    theme.needing(FormName.text),
    .number("chunk", upTo: 1 << 30, "Cut the text into deltas of N bytes, each with its own frame.") {
      $0.chunkSize = $1
    },
  ]

  private static var theme: Self {
    var option = Self(
      "theme", .value("THEME"), choices: TerminalTheme.names, or: "the JSON of a theme file",
      help: "Colours and symbols. Default: colours for any background."
    ) { settings, text in
      guard let theme = TerminalTheme(name: text) ?? (try? TerminalTheme(json: text.utf8)) else { return false }
      settings.text.theme = theme
      return true
    }
    option.explain = { text in
      guard text.contains("{"), case .failure(let error) = Result(catching: { try TerminalTheme(json: text.utf8) })
      else { return nil }
      return "theme: \(error)"
    }
    return option
  }
}
