/// Makes documents out of the tags that READMEs hold, in any order and with no regard for their closers.
public enum AwkwardHTML {
  private static let pieces = [
    "<details>", "<details open>", "</details>", "<summary>", "</summary>", "<details><summary>s</summary>",
    "<details>\n<summary>s</summary>\n\n", "<p align=\"center\">", "<p>", "</p>", "<div align=\"center\">", "<div>",
    "</div>", "<h1 align=\"center\">", "</h1>", "<a href=\"u\">", "</a>", "<a id=\"n\"></a>",
    "<img src=\"i\" alt=\"a\">",
    "<img\n  src=\"i\"", ">", "<br>", "<hr>", "<ul>", "<ul><li>", "<ol>", "<li>", "</li>", "</ul>", "<table>",
    "<table><tr><td>", "<tr>", "<td>", "</td>", "</tr>", "</td></tr><tr><td>", "</table>", "<pre>", "</pre>", "<code>",
    "</code>", "<blockquote>", "</blockquote>", "<b>", "</b>", "<!--", "-->", "\n", "\n", "\n", "\n\n", "\n\n", "\n  ",
    "\n    ", "\n\t", "\n- ", "\n1. ", "\n> ", "\n# ", "\n```\n", "\n|a|b|\n|-|-|\n|", " ", "word", "word", "é", "`",
    "|",
  ]

  public static func document(seed: Int) -> String {
    var generator = SeededGenerator(seed: seed)
    let few = (0..<generator.number(4...14)).map { _ in generator.pick(pieces) } + ["word", "\n"]
    return (0..<generator.number(3...30)).map { _ in generator.pick(few) }.joined()
  }
}
