import MDBytes

extension Language {
  /// Which languages each lexer reads, by their usual names in `LanguageName`. A lexer is built when it is first used.
  static let all: [(names: String, language: @Sendable () -> Language)] = [
    ("python starlark gdscript", { .python }), ("bash fish", { .shell }), ("console", { .console }),
    ("powershell", { .powerShell }), ("javascript", { .javaScript }), ("typescript", { .typeScript }),
    ("json", { .json }), ("sql", { .sql }), ("php", { .php }), ("html", { .html }), ("vue", { .vue }),
    ("svelte astro", { .svelte }), ("xml svg", { .xml }), ("css scss less", { .css }),
    ("java groovy solidity", { .java }), ("scala", { .scala }), ("dart", { .dart }), ("zig", { .zig }),
    ("elixir", { .elixir }), ("julia", { .julia }), ("graphql", { .graphQL }), ("protobuf", { .protobuf }),
    ("latex", { .latex }), ("cmake", { .cMake }), ("asm", { .assembly }), ("gherkin", { .gherkin }),
    ("kotlin", { .kotlin }), ("c glsl hlsl verilog", { .c }), ("cpp cuda arduino metal", { .cPlusPlus }),
    ("csharp", { .cSharp }), ("objc", { .objectiveC }), ("rust", { .rust }), ("go", { .go }), ("swift", { .swift }),
    ("ruby", { .ruby }), ("perl", { .perl }), ("r", { .r }), ("lua", { .lua }), ("haskell", { .haskell }),
    ("lisp elisp scheme racket clojure", { .lisp }), ("matlab", { .matlab }), ("vb", { .visualBasic }),
    ("yaml", { .yaml }), ("toml", { .toml }), ("hcl", { .hcl }),
    ("ini properties env editorconfig nginx apache caddy nix", { .ini }), ("dockerfile", { .dockerfile }),
    ("makefile", { .makefile }), ("diff", { .diff }), ("markdown", { .markdown }),
  ]

  private static let indices = WordTable(all.indices.map { (all[$0].names, $0) })

  static func named(_ name: String) -> Language? {
    name.withBytes { indices[$0] }.map { all[$0].language() }
  }
}
