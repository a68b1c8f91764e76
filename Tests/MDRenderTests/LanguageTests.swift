import StreamMarkdown
import Testing

@testable import MDRender

@Test func theLexersReadAllTheLanguagesThatHaveNames() {
  let usualNames = LanguageName.all.split(separator: ",").map { $0.split(whereSeparator: \.isWhitespace)[0] }
  #expect(Set(usualNames) == Set(Language.all.flatMap { $0.names.split(separator: " ") }))
}

@Test(arguments: [("kt", "kotlin"), ("SH", "bash"), ("src/a.py", "python"), ("groovy", "groovy"), ("Odd:x", "odd")])
func aLabelHasAUsualName(label: String, name: String) {
  #expect(LanguageName.usual(inLabel: label) == name)
}

@Test(arguments: [
  ("sh", "A=1 git push --force $B | tee log", "property:A function:git type:--force property:$B function:tee"),
  (
    "sh", "if test -f done; then sudo rm x; fi",
    "keyword:if function:test type:-f keyword:then keyword:sudo function:rm keyword:fi"
  ),
  ("vue", "{{ new Date }}", "keyword:{{ keyword:new type:Date keyword:}}"),
  ("svelte", "{#if a}", "keyword:{#if keyword:}"), ("dart", "late int a;", "keyword:late type:int"),
  ("scala", "given a = 1", "keyword:given number:1"),
  ("elixir", "defp a, do: :ok", "keyword:defp property:do string::ok"),
  ("zig", "try @import(a);", "keyword:try function:@import"),
  ("julia", "@time sort!(a)", "property:@time function:sort!"),
  ("graphql", "query { a(id: $b) }", "keyword:query function:a property:id property:$b"),
  ("proto", "repeated int32 a = 1;", "keyword:repeated type:int32 number:1"),
  ("hcl", "resource \"a\" { b = 1 }", "keyword:resource string:\"a\" property:b number:1"),
  ("latex", #"\emph{5\%} % a"#, #"keyword:\emph comment:% a"#), ("cmake", "set(A ${B})", "function:set property:${B}"),
  ("nasm", "top: mov eax, 1 ; a", "property:top keyword:mov type:eax number:1 comment:; a"),
  ("gherkin", "  Given <a> boats", "keyword:Given property:<a>"),
])
func aLanguageColoursWhatIsItsOwn(language: String, line: String, expected: String) throws {
  var lexer = try #require(BuiltInHighlighter().lexer(for: language))
  let tokens = lexer.tokens(in: line).map {
    "\($0.kind):" + String(decoding: Array(line.utf8)[$0.range], as: UTF8.self)
  }
  #expect(tokens.joined(separator: " ") == expected)
}
