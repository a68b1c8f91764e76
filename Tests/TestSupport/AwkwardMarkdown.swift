import Foundation

/// Makes documents out of the lines that trouble incremental parsers, in containers up to three deep.
public struct AwkwardMarkdown {
  /// Runs `fault` on `count` documents, and reports the first that has one, cut down to its essentials.
  public static func firstFault(
    among count: Int, madeBy document: (_ seed: Int) -> String = document,
    _ fault: (_ text: String, _ seed: Int) -> String?
  ) -> String? {
    for seed in seeds(count: count) {
      guard var report = fault(document(seed), seed) else { continue }
      var scalars = Array(document(seed).unicodeScalars)
      for size in [64, 16, 8, 4, 3, 2, 1, 2, 1] {
        for start in scalars.indices.reversed() where start + size <= scalars.count {
          let shorter = Array(scalars[..<start] + scalars[(start + size)...])
          if let found = fault(String(String.UnicodeScalarView(shorter)), seed) { (scalars, report) = (shorter, found) }
        }
      }
      return "Seed \(seed): \(String(String.UnicodeScalarView(scalars)).debugDescription)\n\(report)"
    }
    return nil
  }

  /// `SEEDS=100000` or `SEEDS=500..600` in the environment makes a longer run.
  private static func seeds(count: Int) -> Range<Int> {
    let bounds = ProcessInfo.processInfo.environment["SEEDS"]?.split(separator: ".").compactMap { Int($0) } ?? []
    return (bounds.count == 2 ? bounds[0] : 0)..<(bounds.last ?? count)
  }

  private static let fragments: [String] = [
    "", "", "", "", " ", "\t", "text", "more words here", "one, two. three", "trailing  ", "slash\\", "  indented",
    "    code", "\tcode", "      deep", "# h", "## h ##", "#x", "#", "===", "=", "---", "--", "-", "***", "* * *",
    "___",
    "- a", "* b", "+ c", "1. n", "2. n", "10) n", "1.", "- ", "-     code", "-\ttab", "- [ ] t", "- [x] t", "[ ] t",
    "- [ ] a[x]", "- [ ] [x](u)", ">", "> q", ">>", ">\tq", "```", "```js", "````", "~~~", "~~~ a`b", "  ```", "``` `",
    "```\ncode\n\n  more\n```", "<div>", "</div>", "<pre>", "</pre>", "<!-- c", "-->", "<?p", "?>", "<a>", "<b> x",
    "a|b", "-|-", "|a|b|", "|-|:-:|", "|c|", ":-", "|", "a\\|b", "`a|b` c", "a|b\n-|-", "|h|\n|-|\n|r|",
    "a|b\n-|-\nc|d|e",
    "[a]", "[b] and [A][b]", "![a]", "[a][]", "[ß]", "[a]: /u", "[A]: /v 't'", "[b]: <w x> \"&amp;\\\\\"", "[SS]: /s",
    "[b]:", "/w", "\"title\"", "'open", "close'", "[a", "b]: /m", "[a b]", "[a](", "u)", "[l](/u) x", "[c]: not one",
    "*a", "b*", "**bold** c", "**a", "b**", "_a_b", "snake_case x", "2 * 3", "~~s", "t~~", "~a~ b", "`c", "d`", "``",
    "<a", "b>", "www.a.com b", "http://a.b/c_d", "x@y.zw", "&amp; &#42;", "a &copy b", "\\* \\[", "é 東京 🚲",
    "**東京。**あ", "a\u{A0}b\u{3000}c", "\u{FEFF}x", "a\0b", "one\ntwo\nthree\nfour\nfive",
    // What the chat dialect reads differently.
    "$$", "\\[", "\\]", "$$a\n=\nb$$", "$x_1$ or $5", "\\(a|b\\)", "is $$", "\\frac{a}", "$a", "b$ c", "\\(x",
    "$ y = 2 $",
    "2*3*4", "a/**/*.c", "__init__", "x**y", "8~10 or ~2", "は**「あ」**と", "https://a.b/c，d", "**http://a.b**x", "<br>",
    "a<sub>1",
    "</sub> <kbd>k</kbd>", "List<T> *a*", "<http://a.b>", "[!NOTE]", "> [!tip] now", "[^n] x", "[^n]: y", "[1][2]",
    "[1]: http://c.d",
    "```md", "1. a\n- b", "1. a\n  - b", "4. n", "|a|b|c|\n|-|", "|`a|b`|", "- a\n|b|\n|-|",
    "{", "[", "\"k\": 1,", "}", "{\"a\": \"\\\"\"}", "key: v", "def f(x):", "import os", "x = f(1)", "int main() {",
    "<ul>",
    "```py", "s = \"\"\"", "```That ends it.", "Here:```sh", "```math", "\\begin{align}", "\\end{align}",
    "\\boxed{4} k_{n-1}",
    "• a", "    ◦ b", "      - c", "- > 25", "|a|b|\n|-|-|\n|c|d", "- e |", "C:\\a\\.b", "[p](/a b.md)", "**a:**B",
    "** a b** c",
    "**A****B**", "a【4:0†source】", "\u{E200}cite\u{E202}turn0x1\u{E201}", "</think>", "a.</think>B", "<details>",
    "</details>",
    "<summary>s</summary>", "<div dir=\"rtl\">a</div>", "<!-- -->", "<ol><li>a</li><li>b</li></ol>",
    "<em>a</em> <em> b",
    "<a href=\"http://a.b\">l</a>", "One two three four five.", "Go هي لغة",
    String(decoding: [0xEF, 0xB7, 0x90], as: UTF8.self) + "&#xFDD4;",
    "a long line of **bold words** and `some code` and [a link](u) that goes on",
  ]

  private static let spanPieces = [
    "a", "word", "1", " ", " ", "  ", "\n", "  \n", "\t", "*", "*", "**", "**", "***", "`", "`", "``", "\\", "_", "_",
    "~", "~~", "[", "]", "(", ")", "](u)", "!", ".", ",", ":", "://", "http://a.b", "www", "@", "&", "amp;", "<", ">",
    "\"", "$", "|", "#", "-", "é", "東", "。", "「", "🚲", "\u{A0}", "\u{3000}", "\u{C}",
  ]

  /// One leaf, made of a few kinds of inline syntax in any order.
  public static func jumble(seed: Int) -> String {
    var generator = SeededGenerator(seed: seed)
    let pieces = (0..<generator.number(3...7)).map { _ in generator.pick(spanPieces) } + ["a", " "]
    return generator.pick(["", "", "a", "- ", "# ", "> ", "|a|b|\n|-|-|\n|"])
      + (0..<generator.number(3...30)).map { _ in generator.pick(pieces) }.joined()
  }

  /// How a container opens, and how its later lines start.
  private static let containers: [(first: String, rest: String)] = [
    ("> ", "> "), (">", ">"), (" > ", ">  "), ("- ", "  "), ("- ", "  "), ("* ", "  "), ("1. ", "   "), ("9) ", "   "),
    ("10. ", "    "), (" -  ", "    "), ("-\t", "\t"), ("- [ ] ", "  "), ("-\n", "  "),
  ]

  private var generator: SeededGenerator

  public static func document(seed: Int) -> String {
    var maker = AwkwardMarkdown(generator: SeededGenerator(seed: seed))
    let lines = maker.lines(depth: 0)
    let lineEnd = maker.generator.pick(["\n", "\n", "\n", "\n", "\r\n", "\r"])
    // A leading byte order mark is dropped, where cmark lets it spoil a task.
    let start = lines.first?.unicodeScalars.first == "\u{FEFF}" ? lineEnd : ""
    return start + lines.joined(separator: lineEnd) + (maker.generator.chance(oneIn: 3) ? "" : lineEnd)
  }

  private mutating func lines(depth: Int) -> [String] {
    (0..<generator.number(1...(depth == 0 ? 6 : 4))).flatMap { _ -> [String] in
      guard depth < 3, generator.chance(oneIn: 3) else {
        return generator.pick(Self.fragments).components(separatedBy: "\n")
      }
      let container = generator.pick(Self.containers)
      return (0..<generator.number(1...2)).flatMap { _ in nest(lines(depth: depth + 1), in: container) }
    }
  }

  private mutating func nest(_ lines: [String], in container: (first: String, rest: String)) -> [String] {
    lines.enumerated().flatMap { index, line -> [String] in
      if index == 0 {
        let opening = container.first.hasSuffix("\n") ? container.first + container.rest : container.first
        return (opening + line).components(separatedBy: "\n")
      }
      // Now and then a line is lazy, or has lost part of its prefix.
      return [(generator.chance(oneIn: 12) ? generator.pick(["", " "]) : container.rest) + line]
    }
  }
}
