extension Language {
  static let json = Language(slashComments + [.string("\"")], .numbers, keywords: "true false null", keysBefore: ":")

  static let yaml = Language(
    [
      .comment("#", at: .afterSpace), .string("\"", at: .outsideWord), .string("'", at: .outsideWord, escape: nil),
      .word(.type, "&", at: .afterSpace), .word(.type, "*", at: .afterSpace),
    ], .numbers, keywords: "true false null", wordBytes: "-./", keysBefore: ":")

  private static let section = Region(.keyword, "[", "]", at: .firstColumn)

  static let toml = Language(
    [
      .comment("#"), section, .string("\"\"\"", over: .lines), .string("'''", over: .lines, escape: nil), .string("\""),
      .string("'", escape: nil),
    ], .numbers, keywords: "true false", wordBytes: "-.", keysBefore: "=")

  static let ini = Language(
    [.comment("#", at: .afterSpace), .comment(";", at: .afterSpace), section, .string("\"")], .numbers, wordBytes: "-.",
    keysBefore: "=")

  static let sql = Language(
    [.comment("--"), .comment("/*", "*/"), .string("'", over: .lines, escape: nil), .string("\"", escape: nil)],
    [.ignoresCase, .calls, .numbers],
    keywords: """
      add all alter and as asc begin between by cascade case check column commit constraint create cross database declare
      default delete desc distinct drop else end except exists explain false foreign from full function grant group
      having if in index inner insert intersect into is join key left like limit not null offset on or order outer over
      partition primary procedure recursive references replace return returning returns right rollback select set table
      then trigger true union unique update using values view when where with
      """,
    types:
      "bigint boolean char date datetime decimal float int integer json jsonb numeric serial text timestamp uuid varchar"
  )

  static let diff = Language(
    ["+++", "---", "diff ", "index "].map { Region(.keyword, $0, at: .firstColumn) } + [
      Region(.property, "@@", at: .firstColumn), Region(.inserted, "+", at: .firstColumn),
      Region(.deleted, "-", at: .firstColumn),
    ], [])

  static let markdown = Language(
    [
      .string("```", at: .lineStart, over: .lines, escape: nil), Region(.keyword, "#", at: .firstColumn),
      .string("`", escape: nil),
      Region(.type, "**", "**"), Region(.property, "](", ")"), .comment("<!--", "-->"),
    ], [])

  static let graphQL = Language(
    [.comment("#"), .string("\"\"\"", over: .lines), .string("\""), .word(.property, "$"), .word(.function, "@")],
    keywords: """
      directive enum extend false fragment implements input interface mutation null on query scalar schema subscription
      true type union
      """, types: "ID", keysBefore: ":")

  static let protobuf = Language(
    slashComments + [.string("\""), .string("'")],
    keywords: """
      edition enum extend false import map message oneof option optional package repeated required reserved returns rpc
      service stream syntax to true
      """, types: "bool bytes double fixed32 fixed64 float int32 int64 sint32 sint64 string uint32 uint64")

  static let hcl = Language(
    slashComments + [.comment("#"), .string("\"", code: "${")], [.calls, .numbers, .hereDocuments],
    keywords:
      "data dynamic false for if in local locals module null output provider resource terraform true var variable",
    types: "any bool list map number object set string", wordBytes: "-", keysBefore: "=")

  static let gherkin = Language(
    ["Feature:", "Rule:", "Background:", "Scenario Outline:", "Scenario:", "Examples:", "Example:"].map {
      Region(.type, $0, at: .lineStart)
    } + ["Given", "When", "Then", "And", "But"].map { .word(.keyword, $0, at: .lineStart) } + [
      .comment("#", at: .lineStart), .word(.property, "@", at: .afterSpace), .string("\"\"\"", over: .lines),
      .string("\""),
      Region(.property, "<", ">", at: .tag),
    ], .numbers)
}
