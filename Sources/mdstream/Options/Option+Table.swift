import MDChat
import MDRender
import StreamMarkdown
import StreamWire

extension Option {
  static let rendering: [Option] = [
    .choice(
      "--to", "FORM", Settings.Form.allCases.map { ($0.rawValue, $0) }, \.form,
      "What to write. Default: ansi on a terminal, else plain."),
    from, textAt, dialect,
    .number(
      "--width", upTo: 10_000, \.width, "Wrap prose at N columns. Default: the terminal's; a pipe is not wrapped."),
    .choice(
      "--color", "WHEN", [("auto", nil), ("always", true), ("never", false)], \.usesColor,
      "When to style text. Default: auto, which honours NO_COLOR, CLICOLOR_FORCE and TERM=dumb."),
    Option(
      name: "--theme", value: "THEME", choices: TerminalTheme.names, otherValues: "a theme file",
      help: "Colours and symbols. Default: MDSTREAM_THEME, or the terminal's own colours."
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
      "--reasoning", "MODE", [("show", true), ("hide", false)], \.showsReasoning,
      "Whether the model's reasoning is written. Default: show on a terminal, else hide."),
    .choice(
      "--tools", "MODE", [("line", .line), ("full", .full), ("hide", .hidden)], \.toolDetail,
      "How much of a tool call is written. Default: line; full adds its arguments and its result."),
    .choice(
      "--math", "MODE", [("unicode", .converted), ("tex", .tex)], \.math,
      "Whether formulas are converted, or kept as TeX. Default: unicode, which is MathML in HTML."),
    .flag("--no-highlight", "Do not colour code.") { $0.highlights = false },
    .flag("--standalone", "Write a whole HTML page, with its style sheet.") { $0.isStandalone = true },
    .flag("--unsafe", "Let raw tags, images and any address into HTML. For trusted text only.") { $0.isUnsafe = true },
    .path("--save", \.savePath, "Also write the answer's markdown to FILE, as it arrives."),
    .number("--chunk", upTo: 1 << 30, \.chunkSize, "Cut the text into deltas of N bytes, each with its own frame."),
    .flag("--stats", "Report first-token delay, rate, token usage and finish reason on standard error.") {
      $0.showsStatistics = true
    },
    .choice(
      "--generate", "WHAT", Manual.allCases.map { ($0.rawValue, .manual($0)) }, \.request,
      "Print the man page, or a shell's completions."),
    help,
    .flag("--version", "Print the version.") { $0.request = .version },
  ]

  static let checking: [Option] = [
    .flag("--update", "Record each file's rendering in FILE.expected.") { $0.updatesExpected = true },
    .flag("--strict", "Fail on what is wrong with an answer itself, such as an unclosed fence.") { $0.isStrict = true },
    .path("--junit", \.junitPath, "Also write the results as JUnit XML."),
    .number("--seed", upTo: 1 << 30, \.seed, "Choose other random cuts."),
    from, textAt, dialect, help,
  ]

  private static let help = Option.flag("--help", short: "-h", "Print this help.") { $0.request = .help }

  private static let from = Option.choice(
    "--from", "FORMAT", WireFormat.all.map { ($0.name, $0) }, \.format,
    "How the input is framed. Default: auto, which decides from the first bytes.")

  private static let textAt = Option(
    name: "--text-at", value: "POINTER", otherValues: "a JSON pointer such as /delta/text",
    help:
      "Where the text lies in each JSON event of an unknown server. For check, also in each line of a file of answers."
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
