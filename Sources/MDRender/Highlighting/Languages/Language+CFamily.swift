extension Language {
  static let slashComments: [Region] = [.comment("//"), .comment("/*", "*/")]
  private static let nestedComments: [Region] = [.comment("//"), .comment("/*", "*/", .nested)]
  private static let quotes: [Region] = [.string("\""), .string("'", at: .character)]
  private static let annotation = Region.word(.property, "@")
  private static let preprocessed = slashComments + quotes + [.word(.keyword, "#", at: .lineStart)]

  private static let cKeywords = """
    auto break case const continue default do else enum extern false for goto if inline NULL register restrict return
    sizeof static struct switch true typedef union volatile while
    """
  private static let cTypes = """
    bool char double float int long short signed size_t unsigned void int8_t int16_t int32_t int64_t uint8_t uint16_t
    uint32_t uint64_t
    """

  static let c = Language(preprocessed, keywords: cKeywords, types: cTypes)

  static let cPlusPlus = Language(
    [.string("R\"(", ")\"", over: .lines, escape: nil)] + preprocessed,
    keywords: cKeywords + """
       alignas catch class co_await co_return co_yield concept const_cast consteval constexpr decltype delete
      dynamic_cast explicit final friend mutable namespace new noexcept nullptr operator override private protected
      public reinterpret_cast requires static_assert static_cast template this throw try typename using virtual
      """, types: cTypes + " string vector wchar_t")

  static let objectiveC = Language(
    [.string("@\"", "\""), .word(.keyword, "@")] + preprocessed,
    keywords: cKeywords + " nil NO YES self super in atomic nonatomic strong weak copy assign readonly",
    types: cTypes + " id instancetype BOOL SEL")

  static let cSharp = Language(
    [
      .string("\"\"\"", over: .lines, escape: nil), .string("@\"", "\"", over: .lines, escape: nil),
      .string("$\"", "\"", code: "{"),
    ] + preprocessed, [.calls, .numbers, .capitalTypes],
    keywords: """
      abstract as async await base break case catch class const continue default delegate do else enum event explicit
      extern false finally fixed for foreach get goto if implicit in init interface internal is lock namespace new null
      operator out override params partial private protected public readonly record ref return sealed set sizeof static
      struct switch this throw true try typeof unsafe using var virtual volatile when where while yield
      """,
    types: "bool byte char decimal double dynamic float int long object sbyte short string uint ulong ushort void")

  static let java = Language(
    slashComments + [.string("\"\"\"", over: .lines), .string("\""), .string("'"), annotation],
    keywords: """
      abstract assert break case catch class continue def default do else enum extends false final finally for if
      implements import instanceof interface native new null package permits private protected public record return
      sealed static super switch synchronized this throw throws transient true try var volatile while yield
      """, types: "boolean byte char double float int long short void")

  static let kotlin = Language(
    nestedComments + [
      .string("\"\"\"", over: .lines, escape: nil, code: "${"), .string("\"", code: "${"), .string("'", at: .character),
      annotation,
    ],
    keywords: """
      abstract as break by catch class companion const constructor continue data do else enum false finally for fun if
      import in init inline interface internal is lateinit null object open operator override package private protected
      public return sealed super suspend this throw true try typealias val var vararg when while
      """)

  static let rust = Language(
    nestedComments + [
      .string("r#\"", "\"#", over: .lines, escape: nil), .string("r\"", "\"", over: .lines, escape: nil),
      .string("\"", over: .lines),
      .string("'", at: .character), .word(.property, "'"), Region(.property, "#[", "]"), Region(.property, "#![", "]"),
    ],
    keywords: """
      as async await break const continue crate dyn else enum extern false fn for if impl in let loop match mod move mut
      pub ref return self static struct super trait true type unsafe use where while
      """, types: "bool char f32 f64 i8 i16 i32 i64 i128 isize str u8 u16 u32 u64 u128 usize")

  static let go = Language(
    slashComments + quotes + [.string("`", over: .lines, escape: nil)], [.calls, .numbers],
    keywords: """
      break case chan const continue default defer else fallthrough false for func go goto if import interface iota map
      nil package range return select struct switch true type var
      """,
    types: "any bool byte error float32 float64 int int8 int16 int32 int64 rune string uint uint8 uint16 uint32 uint64")

  static let swift = Language(
    nestedComments + [
      .string("#\"", "\"#", escape: nil), .string("\"\"\"", over: .lines, code: "\\("), .string("\"", code: "\\("),
      annotation,
      .word(.keyword, "#"),
    ],
    keywords: """
      actor any as associatedtype async await break case catch class continue default defer deinit do else enum
      extension fallthrough false fileprivate final for func guard if import in indirect init inout internal is lazy let
      mutating nil nonisolated open override private protocol public repeat rethrows return self some static struct
      subscript super switch throw throws true try typealias var weak where while
      """)

  static let scala = Language(
    nestedComments + [
      .string("\"\"\"", over: .lines, escape: nil), .string("s\"", "\"", at: .outsideWord, code: "${"), annotation,
    ] + quotes,
    keywords: """
      abstract case catch class def derives do else enum export extends extension false final finally for given if
      implicit import lazy match new null object override package private protected return sealed super then this throw
      trait true try type using val var while with yield
      """)

  static let dart = Language(
    nestedComments + ["\"\"\"", "'''"].map { .string($0, over: .lines, code: "${") }
      + ["\"", "'"].map { .string($0, code: "${") } + [annotation],
    keywords: """
      abstract as assert async await break case catch class const continue default do else enum export extends
      extension factory false final finally for get if implements import in is late mixin new null on part required
      rethrow return sealed set static super switch this throw true try typedef var while with yield
      """, types: "bool double dynamic int num void")

  static let zig = Language(
    [.comment("//"), Region(.string, "\\\\", at: .lineStart), .word(.function, "@")] + quotes,
    keywords: """
      and break catch comptime const continue defer else enum errdefer error export extern false fn for if inline null or
      orelse packed pub return struct switch test true try undefined union unreachable var while
      """, types: "anyerror anytype bool f32 f64 i8 i16 i32 i64 isize type u8 u16 u32 u64 usize void")

  static let assembly = Language(
    slashComments + [
      .comment(";"), .comment("# "), .word(.type, "%"), .word(.number, "$"), .word(.number, "#"), .string("\""),
      .string("'"),
    ],
    [.numbers, .instructions, .ignoresCase], keywords: "byte db dd dq dw dword equ ptr qword resb word",
    types: """
      al ax bl bx cl cx dl dx eax ebp ebx ecx edi edx esi esp lr pc r0 r1 r2 r3 r4 r5 r6 r7 r8 r9 r10 r11 r12 r13 r14 r15
      rax rbp rbx rcx rdi rdx rip rsi rsp sp w0 w1 w2 w3 x0 x1 x2 x3 x8 x29 x30
      """, wordBytes: ".", keysBefore: ":")
}
