import MDPlayback

enum Help {
  static let summary = "Render a language model's answer while it arrives."

  static let usage = """
    Usage: curl -sN URL ... | mdstream [OPTION...]
           mdstream [OPTION...] FILE...
           mdstream [OPTION...] --run COMMAND [ARG...]
           mdstream check [OPTION...] PATH...

    \(summary)
    Run 'mdstream --help' for the options.

    """

  static let exitStatuses = [
    ("0", "The stream ended properly."),
    ("1", "The server reported an error, there is no code, or a check failed."),
    ("2", "Bad usage, or input that cannot be read or understood."),
    ("3", "The stream was cut off."),
    ("130", "Interrupted by Ctrl-C."),
  ]

  static let environment = [
    ("MDSTREAM_THEME", "The default for --theme."),
    ("MDSTREAM_PAGER, PAGER", "The program of --pager."),
    ("XDG_CONFIG_HOME", "Where mdstream/config lies, which holds an option a line. Default: ~/.config."),
    ("NO_COLOR, CLICOLOR=0", "Turn colours off. Bold and italic stay."),
    ("FORCE_COLOR, CLICOLOR_FORCE", "Turn styles on for a pipe."),
    ("FZF_PREVIEW_COLUMNS, COLUMNS", "The width of styled text in a pipe."),
    ("COLORTERM, TERM", "Say how many colours there are. TERM=dumb gives plain text."),
    ("FORCE_HYPERLINK", "1 or 0: whether the terminal has OSC 8 links. Without them, addresses are printed."),
  ]

  private static let width = 80
  private static let indent = 22

  static var text: String {
    let synopsis = usage.split(separator: "\n", omittingEmptySubsequences: false).dropLast(2).joined(separator: "\n")
    return """
      \(synopsis)
      The input is markdown, or a provider's response. '-' is standard input.
      Each switch has an opposite, such as --no-pager or --highlight.

      Options:
      \(Flag.rendering.map { entry($0.synopsis, $0.explanation) }.joined())
      Exit status (the text so far is always written):
      \(exitStatuses.map(entry).joined())
      """
  }

  static let checkSummary = """
    Replays markdown, recorded streams and logs of answers, verifies that they
    parse the same however they are cut, compares them with their expected files, and
    reports what is wrong with each answer. Folders are searched.
    """

  static var checkText: String {
    """
    Usage: mdstream check [OPTION...] PATH...

    \(checkSummary)

    Options:
    \(Flag.checking.map { entry($0.synopsis, $0.explanation) }.joined())
    """
  }

  private static func entry(_ term: String, _ text: String) -> String {
    var lines = ["  " + term + String(repeating: " ", count: max(1, indent - 3 - term.count))]
    for word in text.split(separator: " ") {
      if lines[lines.count - 1].count + word.count >= width { lines.append(String(repeating: " ", count: indent - 1)) }
      lines[lines.count - 1] += " " + word
    }
    return lines.joined(separator: "\n") + "\n"
  }
}

extension Option {
  var synopsis: String {
    guard kind != .toggle(isOnByDefault: true) else { return spellings.joined(separator: ", ") }
    return (name == "help" ? "-h, " : "") + spellings[0] + (placeholder.map { " \($0)" } ?? "")
  }

  var explanation: String {
    guard let placeholder, !choices.isEmpty else { return help }
    return "\(help) \(placeholder) is \(expectation)."
  }
}
