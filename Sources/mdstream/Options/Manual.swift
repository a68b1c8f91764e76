/// The man page and the completions, made from the same table as `--help`.
enum Manual: String, CaseIterable {
  case man, bash, zsh, fish

  var text: String {
    switch self {
    case .man: Self.page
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
      \(entries(Option.rendering.map { ($0.synopsis, $0.explanation) }))
      .SH CHECK
      \(Help.checkSummary)
      \(entries(Option.checking.map { ($0.synopsis, $0.explanation) }))
      .SH ENVIRONMENT
      \(entries(Help.environment))
      .SH EXIT STATUS
      \(entries(Help.exitStatuses))

      """
  }

  private static var bashCompletions: String {
    func names(_ options: [Option]) -> String { options.map(\.name).joined(separator: " ") }
    let values =
      (Option.rendering + Option.checking.filter { own in !Option.rendering.contains { $0.name == own.name } })
      .filter { $0.value != nil }.map { option in
        "    \(option.name)) words='\(option.choices.joined(separator: " "))'\(option.takesFile ? "" : "; compopt +o default 2>/dev/null") ;;"
      }
    return """
      # shellcheck shell=bash
      _mdstream() {
        local word=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD-1]} words='\(names(Option.rendering))'
        [[ ${COMP_WORDS[1]} == check ]] && words='\(names(Option.checking))'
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
    func specifications(_ options: [Option]) -> String {
      options.map { option in
        let words = "(\(option.choices.joined(separator: " ")))"
        let action =
          !option.takesFile
          ? words : option.choices.isEmpty ? "_files" : "{compadd \(option.choices.joined(separator: " ")); _files}"
        let value = option.value.map { ":\($0):\(action)" } ?? ""
        return
          "    '\(option.name)\(value.isEmpty ? "" : "=")[\(option.summary.replacing("'", by: "'\\''"))]\(value)' \\\n"
      }.joined()
    }
    return """
      #compdef mdstream
      if (( CURRENT > 2 )) && [[ $words[2] == check ]]; then
        _arguments \\
      \(specifications(Option.checking))    '*:path:_files'
      else
        _arguments \\
      \(specifications(Option.rendering))    '1: :{compadd check; _files}' '*:file:_files'
      fi

      """
  }

  private static var fishCompletions: String {
    func lines(_ options: [Option], when condition: String) -> String {
      options.map { option in
        let value =
          option.value == nil ? "" : " \(option.takesFile ? "-r" : "-x") -a '\(option.choices.joined(separator: " "))'"
        return
          "complete -c mdstream -n '\(condition)' -l \(option.name.dropFirst(2))\(value) -d '\(option.summary.replacing("'", by: "\\'"))'\n"
      }.joined()
    }
    return "complete -c mdstream -n __fish_use_subcommand -a check -d 'Check a corpus of answers'\n"
      + lines(Option.rendering, when: "not __fish_seen_subcommand_from check")
      + lines(Option.checking, when: "__fish_seen_subcommand_from check")
  }
}

extension Option {
  fileprivate var takesFile: Bool { value == "FILE" || value == "THEME" }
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
