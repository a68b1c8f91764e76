import MDBytes

extension Language {
  /// A language is built when it is first used.
  static let all: [(names: String, language: @Sendable () -> Language)] = [
    ("python py python3 py3 ipython pycon starlark bazel gdscript", { .python }),
    ("bash sh shell zsh ksh fish shellscript", { .shell }),
    ("console shell-session shellsession terminal", { .console }),
    ("javascript js mjs cjs node jsx", { .javaScript }),
    ("typescript ts mts tsx", { .typeScript }),
    ("json jsonc json5 jsonl ndjson geojson", { .json }),
    ("sql mysql postgresql postgres psql pgsql plsql plpgsql sqlite tsql", { .sql }),
    ("php", { .php }),
    ("html htm xhtml", { .html }),
    ("vue", { .vue }),
    ("svelte astro", { .svelte }),
    ("xml svg xsl xslt xaml plist rss", { .xml }),
    ("css scss sass less", { .css }),
    ("java groovy gradle solidity", { .java }),
    ("scala sc sbt", { .scala }),
    ("dart", { .dart }),
    ("zig", { .zig }),
    ("elixir ex exs", { .elixir }),
    ("julia jl", { .julia }),
    ("graphql gql", { .graphQL }),
    ("protobuf proto proto3", { .protobuf }),
    ("latex tex", { .latex }),
    ("cmake cmakelists.txt", { .cMake }),
    ("asm assembly nasm masm gas x86 x86asm arm armasm mips riscv s", { .assembly }),
    ("gherkin feature cucumber", { .gherkin }),
    ("kotlin kt kts", { .kotlin }),
    ("c h glsl hlsl verilog systemverilog", { .c }),
    ("cpp c++ cc cxx hpp cuda arduino ino metal", { .cPlusPlus }),
    ("csharp c# cs", { .cSharp }),
    ("objc objective-c objectivec obj-c objective-c++ objcpp mm", { .objectiveC }),
    ("rust rs", { .rust }),
    ("go golang", { .go }),
    ("swift", { .swift }),
    ("ruby rb gemfile", { .ruby }),
    ("perl pl", { .perl }),
    ("r rscript", { .r }),
    ("lua luau", { .lua }),
    ("haskell hs", { .haskell }),
    ("lisp common-lisp cl elisp emacs-lisp scheme scm racket rkt clojure clj", { .lisp }),
    ("matlab octave", { .matlab }),
    ("powershell pwsh ps1 ps posh", { .powerShell }),
    ("vb vba vbnet vb.net vbscript", { .visualBasic }),
    ("yaml yml", { .yaml }),
    ("toml", { .toml }),
    ("hcl terraform tf tfvars", { .hcl }),
    ("ini cfg conf properties env dotenv editorconfig nginx apache caddy nix", { .ini }),
    ("dockerfile docker containerfile", { .dockerfile }),
    ("makefile make mk", { .makefile }),
    ("diff patch udiff", { .diff }),
    ("markdown md mdx", { .markdown }),
  ]

  private static let indices = WordTable(all.indices.map { (all[$0].names, $0) })

  static func named(_ name: Substring) -> Language? {
    String(name).withBytes { indices[$0] }.map { all[$0].language() }
  }
}
