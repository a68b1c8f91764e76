import MDBytes

/// The one table of what languages are called, for the rules, the highlighter and the picking of code.
package enum LanguageName {
  /// A language's usual name, and then its others. A comma parts two languages.
  package static let all = """
    python py python3 py3 ipython pycon, starlark bazel, gdscript, bash sh shell zsh ksh shellscript, fish,
    console shell-session shellsession terminal, powershell pwsh ps1 ps posh, javascript js mjs cjs node jsx,
    typescript ts mts tsx, json jsonc json5 jsonl ndjson geojson,
    sql mysql postgresql postgres psql pgsql plsql plpgsql sqlite tsql, php, html htm xhtml, vue, svelte, astro,
    xml xsl xslt xaml plist rss, svg, css, scss sass, less, java, groovy gradle, solidity, scala sc sbt, dart, zig,
    elixir ex exs, julia jl, graphql gql, protobuf proto proto3, latex tex, cmake cmakelists.txt,
    asm assembly nasm masm gas x86 x86asm arm armasm mips riscv s, gherkin feature cucumber, kotlin kt kts, c h, glsl,
    hlsl, verilog systemverilog, cpp c++ cc cxx hpp, cuda, arduino ino, metal, csharp c# cs,
    objc objective-c objectivec obj-c objective-c++ objcpp mm, rust rs, go golang, swift, ruby rb gemfile, perl pl,
    r rscript, lua luau, haskell hs, lisp common-lisp cl, elisp emacs-lisp, scheme scm, racket rkt, clojure clj,
    matlab octave, vb vba vbnet vb.net vbscript, yaml yml, toml, hcl terraform tf tfvars, ini cfg conf, properties,
    env dotenv, editorconfig, nginx, apache, caddy, nix, dockerfile docker containerfile, makefile make mk,
    diff patch udiff, markdown md mdx
    """

  private static let usualNames = WordTable(
    all.utf8.split(separator: UInt8(ascii: ",")).map { names in
      (String(bytes: names), String(bytes: names.drop { $0.isWhitespace }.prefix { !$0.isWhitespace }))
    }, ignoresCase: true)

  /// Nil for a name that is not known.
  static func usual(_ name: Bytes) -> String? { usualNames[name] }

  /// The usual name of the language that a fence's label stands for. An unknown one is given in lower case.
  package static func usual(inLabel label: String) -> String {
    func known(_ name: Substring) -> String? { String(name).withBytes(usual) }
    if let plain = label.withBytes(usual) { return plain }
    // A label may go on with a file name or options: `js:app.js`, `{r}`, `rust,ignore`.
    let name = label.drop { "{.".contains($0) }.prefix { !":,{}".contains($0) }
    // Or it is a path, perhaps among line numbers: `src/a.py`, `12:15:src/a.py`, `ci/Dockerfile`.
    let file = label.split { "/\\:".contains($0) }.last { !$0.allSatisfy { $0.isNumber || $0 == "-" } } ?? ""
    return known(name) ?? known(file) ?? file.split(separator: ".").last.flatMap(known) ?? name.lowercased()
  }
}
