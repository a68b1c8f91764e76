extension Language {
  private static let scriptRegions: [Region] =
    slashComments + [
      .string("\""), .string("'", at: .outsideWord), .string("`", over: .lines, code: "${"), .word(.type, "</"),
      .string("/", at: .value), .word(.property, "@"),
    ]
  private static let scriptKeywords = """
    as async await break case catch class const continue debugger default delete do else export extends false finally
    for from function if import in instanceof let new null of return static super switch this throw true try typeof
    undefined var void while yield
    """

  static let javaScript = Language(scriptRegions, keywords: scriptKeywords, wordBytes: "$")

  static let typeScript = Language(
    scriptRegions,
    keywords: scriptKeywords + """
       abstract declare enum implements infer interface keyof namespace private protected public readonly satisfies type
      """, types: "any bigint boolean never number object string symbol unknown", wordBytes: "$")

  static let php = Language(
    slashComments + [
      Region(.property, "#[", "]"), .comment("#"), .string("\"", over: .lines),
      .string("'", at: .outsideWord, over: .lines),
      .word(.property, "$"), .word(.keyword, "<?"), .word(.keyword, "?>"),
    ], [.code, .hereDocuments],
    keywords: """
      abstract array as break case catch class clone const continue declare default do echo else elseif empty endforeach
      endif enum extends false final finally fn for foreach function global if implements include instanceof interface
      isset match namespace new null private protected public readonly require require_once return self static switch
      throw trait true try unset use while yield
      """, types: "bool float int mixed string void")

  static let css = Language(
    [
      .comment("/*", "*/"), .comment("//", at: .afterSpace), .string("\""), .string("'"), .word(.keyword, "@"),
      .word(.keyword, "!"), .word(.number, "#"), .word(.type, ".", at: .afterSpace),
    ], [.calls, .numbers], wordBytes: "-%", keysBefore: ":")

  private static let tag = Language(
    [.string("\"", over: .lines, escape: nil), .string("'", over: .lines, escape: nil)], .tag, wordBytes: "-:.@",
    keysBefore: "=")

  private static let markupRegions: [Region] = [
    .comment("<!--", "-->"), .string("<![CDATA[", "]]>", over: .lines, escape: nil),
    .embedding(tag, "<", ">", at: .tag),
  ]

  static let xml = Language(markupRegions, [])

  static let html = Language(
    [
      .embedding(javaScript, "<script", "</script>"), .embedding(css, "<style", "</style>"),
      .embedding(php, "<?php", "?>"),
    ] + markupRegions, [])

  private static let vueTag = Language(
    [
      .word(.keyword, "v-", at: .afterSpace), .string("\"", over: .lines, escape: nil),
      .string("'", over: .lines, escape: nil),
    ],
    .tag, wordBytes: "-:.@#", keysBefore: "=")

  private static let svelteCode = Region(.keyword, "{", "}", .nested, inner: { .svelteExpression })
  private static let svelteExpression = Language(
    ["#", ":", "@"].map { .word(.keyword, $0, at: .outsideWord) } + [
      .string("\""), .string("'"), .string("`", code: "${"),
    ],
    keywords: scriptKeywords + " each key snippet then", wordBytes: "$")
  private static let svelteTag = Language(
    [svelteCode, .string("\"", over: .lines, escape: nil)], .tag, wordBytes: "-:.|", keysBefore: "=")

  private static let componentRegions: [Region] = [
    .embedding(typeScript, "<script", "</script>"), .embedding(css, "<style", "</style>"), .comment("<!--", "-->"),
  ]

  static let vue = Language(
    componentRegions + [.embedding(typeScript, "{{", "}}"), .embedding(vueTag, "<", ">", at: .tag)], [])

  static let svelte = Language(componentRegions + [svelteCode, .embedding(svelteTag, "<", ">", at: .tag)], [])
}
