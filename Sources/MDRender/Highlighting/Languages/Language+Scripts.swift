extension Language {
  private static let hashComment = Region.comment("#")
  private static let variable = Region.word(.property, "$")

  static let python = Language(
    [hashComment, .word(.property, "@", at: .lineStart)]
      + ["f", "rf", "r", "b", ""].flatMap { prefix in
        ["\"\"\"", "'''", "\"", "'"].map { quote in
          Region.string(
            prefix + quote, quote, over: quote.count == 3 ? .lines : .line, code: prefix.hasSuffix("f") ? "{" : "")
        }
      },
    keywords: """
      and as assert async await break case class continue def del elif else except False finally for from global if
      import in is lambda match None nonlocal not or pass raise return True try while with yield
      """, types: "bool bytes dict float int list object set str tuple")

  private static let shellRegions: [Region] = [
    .word(nil, "\\\""), .word(nil, "\\'"), .comment("#", at: .afterSpace), .string("\"", over: .lines, code: "$("),
    .string("'", over: .lines, escape: nil), Region(.property, "${", "}"), variable,
  ]
  private static let shellKeywords = """
    alias break case cd continue declare do done echo elif else esac eval exec exit export fi for function if in local
    read readonly return select set shift source sudo then trap unset until while
    """

  static let shell = Language(shellRegions, [.hereDocuments, .commands], keywords: shellKeywords, wordBytes: "-./")

  /// Only what follows a prompt is code.
  static let console = Language(["$ ", "% ", "> ", "# "].map { .embedding(shell, $0, at: .firstColumn) }, [])

  static let dockerfile = Language(
    shellRegions, [],
    keywords: """
      ADD ARG AS CMD COPY ENTRYPOINT ENV EXPOSE FROM HEALTHCHECK LABEL ONBUILD RUN SHELL STOPSIGNAL USER VOLUME WORKDIR
      """, wordBytes: "-./")

  static let makefile = Language(
    [
      hashComment, .string("\""), .string("'", escape: nil), Region(.property, "$(", ")"), Region(.property, "${", "}"),
    ],
    [], keywords: "define else endef endif export ifdef ifeq ifndef ifneq include override", wordBytes: "-./%",
    keysBefore: ":")

  static let powerShell = Language(
    [
      .comment("<#", "#>"), hashComment, .string("@\"", "\"@", over: .lines, escape: nil),
      .string("@'", "'@", over: .lines, escape: nil),
      .string("\"", over: .lines, escape: "`", code: "$("), .string("'", over: .lines, escape: nil), variable,
    ], [.ignoresCase, .numbers, .capitalTypes],
    keywords: """
      begin break catch class continue do else elseif end exit filter finally for foreach function if in param process
      return switch throw trap try until while -and -or -not -eq -ne -lt -le -gt -ge -like -match
      """, wordBytes: "-")

  static let ruby = Language(
    [
      Region(.comment, "=begin", "=end", at: .firstColumn, .lines), hashComment,
      .string("\"", over: .lines, code: "#{"),
      .string("'", over: .lines), .string("/", at: .value), .word(nil, "::"), .word(.string, ":", at: .outsideWord),
      .word(.property, "@"),
    ], [.code, .hereDocuments],
    keywords: """
      alias and begin break case class def do else elsif end ensure false for if in module next nil not or raise redo
      require rescue retry return self super then true unless until when while yield
      """)

  static let perl = Language(
    [
      .word(.property, "$#"), hashComment, .string("\"", over: .lines), .string("'", over: .lines),
      .string("/", at: .value), variable, .word(.property, "@"),
    ],
    [.calls, .numbers, .hereDocuments],
    keywords:
      "and die do else elsif for foreach if last local my next not or our package print return sub unless until use while"
  )

  static let lua = Language(
    [
      .comment("--[[", "]]"), .comment("--"), .string("[[", "]]", over: .lines, escape: nil), .string("\""),
      .string("'"),
    ],
    [.calls, .numbers],
    keywords:
      "and break do else elseif end false for function goto if in local nil not or repeat return then true until while")

  static let visualBasic = Language(
    [.comment("'"), .string("\"", escape: nil)], [.calls, .numbers, .ignoresCase],
    keywords: """
      and as byref byval call case class const dim do each else elseif end error exit false for function goto if in is
      loop module new next not nothing on or private public return select set step sub then to true until wend while with
      """, types: "boolean date double integer long object string variant")

  static let elixir = Language(
    [
      hashComment, .string("\"\"\"", over: .lines, code: "#{"), .string("\"", over: .lines, code: "#{"), .string("'"),
      .word(nil, "::"), .word(.string, ":", at: .outsideWord), .word(.property, "@"),
    ],
    keywords: """
      after alias and case catch cond def defimpl defmacro defmodule defp defprotocol defstruct do else end false fn for
      if import in nil not or quote raise receive require rescue true try unless unquote use when with
      """, wordBytes: "?!", keysBefore: ":")

  static let cMake = Language(
    [
      .comment("#[[", "]]"), hashComment, .string("\"", over: .lines), Region(.property, "${", "}"),
      Region(.property, "$<", ">", .nested),
    ],
    [.calls, .numbers],
    keywords: """
      else elseif endforeach endfunction endif endmacro endwhile foreach function if macro return while
      """, types: "AND INTERFACE NOT OFF ON OR PRIVATE PUBLIC REQUIRED SHARED STATIC VERSION")
}
