import MDPlayback

/// The man page, the page of options and the completions, made from the same table as `--help`.
enum Manual: String, CaseIterable {
  case man, options, bash, zsh, fish

  var text: String {
    switch self {
    case .man: Self.page
    case .options: Self.optionsPage
    case .bash: Self.bashCompletions
    case .zsh: Self.zshCompletions
    case .fish: Self.fishCompletions
    }
  }

  private static var page: String {
    func entries(_ list: [(String, String)]) -> String {
      list.map { ".TP\n\\fB\($0.replacing("-", by: "\\-"))\\fR\n\\&\($1.replacing("-", by: "\\-"))" }.joined(
        separator: "\n")
    }
    return """
      .TH MDSTREAM 1 "" "mdstream \(Command.version)"
      .SH NAME
      mdstream \\- render a language model's answer while it arrives
      .SH SYNOPSIS
      .nf
      curl \\-sN \\fIURL\\fR ... | \\fBmdstream\\fR [\\fIOPTION\\fR...]
      \\fBmdstream\\fR [\\fIOPTION\\fR...] \\fIFILE\\fR...
      \\fBmdstream\\fR [\\fIOPTION\\fR...] \\fB\\-\\-run\\fR \\fICOMMAND\\fR [\\fIARG\\fR...]
      \\fBmdstream check\\fR [\\fIOPTION\\fR...] \\fIPATH\\fR...
      .fi
      .SH DESCRIPTION
      Reads markdown, or a provider's response, and shows it live on a terminal or writes it to a pipe.
      .SH OPTIONS
      \(entries(Flag.rendering.map { ($0.synopsis, $0.explanation) }))
      .SH CHECK
      \(Help.checkSummary)
      \(entries(Flag.checking.map { ($0.synopsis, $0.explanation) }))
      .SH ENVIRONMENT
      \(entries(Help.environment))
      .SH EXIT STATUS
      \(entries(Help.exitStatuses))

      """
  }

  private static var optionsPage: String {
    func table<Target>(_ title: String, _ options: [Option<Target>]) -> String {
      let rows = options.map { option in
        let values = option.choices.map { "`\($0)`" } + (option.otherValues.map { [$0] } ?? [])
        let needs = option.needs.map { need in
          (need.value.map { "For `\($0)`: " } ?? "") + need.forms.map { $0.rawValue }.joined(separator: ", ")
        }
        let forms = needs.joined(separator: ". ")
        return "| `\(option.name)` | \(values.joined(separator: ", ")) | \(forms) | \(option.help) |\n"
      }
      return "## \(title)\n\n| Option | Values | Needs the form | Meaning |\n|---|---|---|---|\n\(rows.joined())"
    }
    return """
      # Options

      `mdstream --generate options` writes this page from the table that every front reads.

      The command takes `--width 80`, C takes `smd_set(stream, "width", "80")`, Python takes `width=80`, and the web
      component takes an attribute. An option that is `on` or `off` is a switch: the command spells it `--highlight` and
      `--no-highlight`, and Python takes `True` or `False`. Python also writes `_` for `-`, and `format` for `from`.

      An option that needs a form is refused if another is written. The three forms of text take the same options, since
      the destination often decides between them. Options in the command's settings file are never refused, and apply
      wherever they can.

      \(table("In every front", Option.wire + Option.content))
      \(table("In the command, C and Python", Option.output))
      The command's `--theme` takes a file's path in place of its JSON, and `auto`, which asks the terminal for its background.

      \(table("In the command and the web component", Option.pacing))
      \(table("In the command alone", Flag.own))
      \(table("In `mdstream check`", Flag.checking))
      """
  }

  private static var bashCompletions: String {
    func names(_ options: [Flag]) -> String { options.flatMap(\.spellings).joined(separator: " ") }
    let values =
      (Flag.rendering + Flag.checking.filter { own in !Flag.rendering.contains { $0.name == own.name } })
      .filter { $0.placeholder != nil }.map { option in
        "    --\(option.name)) words='\(option.choices.joined(separator: " "))'\(option.takesFile ? "" : "; compopt +o default 2>/dev/null") ;;"
      }
    return """
      # shellcheck shell=bash
      _mdstream() {
        local word=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD-1]} words='\(names(Flag.rendering))'
        [[ ${COMP_WORDS[1]} == check ]] && words='\(names(Flag.checking))'
        [[ $word == -* ]] || words=
        [[ $COMP_CWORD == 1 && $word == ch* ]] && words=check
        # The shell makes three words of --to=html.
        [[ $option == = ]] && option=${COMP_WORDS[COMP_CWORD-2]}
        [[ $word == = ]] && word=
        case $option in
      \(values.joined(separator: "\n"))
        esac
        COMPREPLY=()
        while read -r word; do COMPREPLY+=("$word"); done < <(compgen -W "$words" -- "$word")
      }
      complete -o default -F _mdstream mdstream

      """
  }

  private static var zshCompletions: String {
    func specifications(_ options: [Flag]) -> String {
      options.flatMap { option in
        let words = "(\(option.choices.joined(separator: " ")))"
        let action =
          !option.takesFile
          ? words : option.choices.isEmpty ? "_files" : "{compadd \(option.choices.joined(separator: " ")); _files}"
        let value = option.placeholder.map { ":\($0):\(action)" } ?? ""
        let summary = option.summary.replacing("'", by: "'\\''")
        return option.spellings.map { "    '\($0)\(value.isEmpty ? "" : "=")[\(summary)]\(value)' \\\n" }
      }.joined()
    }
    return """
      #compdef mdstream
      if (( CURRENT > 2 )) && [[ $words[2] == check ]]; then
        _arguments \\
      \(specifications(Flag.checking))    '*:path:_files'
      else
        _arguments \\
      \(specifications(Flag.rendering))    '1: :{compadd check; _files}' '*:file:_files'
      fi

      """
  }

  private static var fishCompletions: String {
    func lines(_ options: [Flag], when condition: String) -> String {
      options.flatMap { option in
        let choices = " \(option.takesFile ? "-r" : "-x") -a '\(option.choices.joined(separator: " "))'"
        let rest = (option.placeholder == nil ? "" : choices) + " -d '\(option.summary.replacing("'", by: "\\'"))'"
        return option.spellings.map { "complete -c mdstream -n '\(condition)' -l \($0.dropFirst(2))\(rest)\n" }
      }.joined()
    }
    return "complete -c mdstream -n __fish_use_subcommand -a check -d 'Check a corpus of answers'\n"
      + lines(Flag.rendering, when: "not __fish_seen_subcommand_from check")
      + lines(Flag.checking, when: "__fish_seen_subcommand_from check")
  }
}

extension Option {
  fileprivate var takesFile: Bool { placeholder == "FILE" || placeholder == "THEME" }
  /// The first sentence of its help.
  fileprivate var summary: String {
    let end = help.indices.first { help[$0] == "." && help[$0...].dropFirst().first ?? " " == " " }
    return String(help[..<(end ?? help.endIndex)])
  }
}

extension String {
  func replacing(_ character: Character, by replacement: String) -> String {
    split(separator: character, omittingEmptySubsequences: false).joined(separator: replacement)
  }
}
