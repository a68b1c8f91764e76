extension Language {
  static let haskell = Language(
    [.comment("{-", "-}", .nested), .comment("--"), .string("\""), .string("'", at: .character)],
    [.capitalTypes, .numbers],
    keywords: """
      as case class data deriving do else forall hiding if import in infix infixl infixr instance let module newtype of
      qualified then type where
      """)

  static let lisp = Language(
    [
      .comment("#|", "|#", .nested), .comment(";"), .word(.string, "#\\"), .string("\"", over: .lines),
      .word(.string, "'"), .word(.property, ":", at: .afterSpace),
    ],
    .numbers,
    keywords: """
      and begin case cond def defclass define define-syntax defmacro defmethod defn defparameter defun defvar do dolist
      else fn if lambda let let* letrec loop nil not or progn quote require set! setf setq t unless when
      """, wordBytes: "-*!?<>=+/")

  static let r = Language(
    [.comment("#"), .string("\"", over: .lines), .string("'", over: .lines)], [.calls, .numbers],
    keywords: "break else FALSE for function if in Inf NA NaN next NULL repeat return TRUE while", wordBytes: ".")

  static let matlab = Language(
    [
      Region(.comment, "%{", "%}", at: .lineStart, .lines), .comment("%"), .comment("#"), .string("\"", escape: nil),
      .string("'", at: .outsideWord, escape: nil),
    ], [.calls, .numbers],
    keywords: """
      break case catch classdef continue else elseif end endfor endfunction endif false for function global if methods
      otherwise parfor properties return switch true try while
      """)

  static let julia = Language(
    [
      .comment("#=", "=#", .nested), .comment("#"), .string("\"\"\"", over: .lines, code: "$("),
      .string("\"", code: "$("),
      .string("'", at: .character), .word(.property, "@"),
    ],
    keywords: """
      abstract begin break catch const continue do else elseif end export false finally for function global if import in
      let local macro module mutable nothing quote return struct true try using where while
      """, wordBytes: "!")

  static let latex = Language(
    ["\\%", "\\$", "\\\\"].map { .word(nil, $0) } + [
      .comment("%"), Region(.type, "\\begin{", "}"), Region(.type, "\\end{", "}"), .word(.keyword, "\\"),
      .string("$$", over: .lines), .string("$"),
    ], [])
}
