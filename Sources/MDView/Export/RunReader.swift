import MDRender
import StreamMarkdown

/// Reads back what an export has written, to see whether it means the same.
struct RunReader {
  enum Place { case paragraph, heading, cell }

  let dialect: Dialect
  let options: Presentation.Options

  func reads(_ markdown: String, in place: Place, as runs: [Run]) -> Bool {
    var plain = options
    plain.keepsWhole = nil
    var presentation = Presentation(options: plain)
    let (text, roles): (String, Set<Presentation.Format.Role>) =
      switch place {
      case .paragraph: (markdown, [.paragraph, .formula, .image])
      case .heading: ("# " + markdown, [.heading])
      case .cell: ("| \(markdown) |\n|-|", [.tableHeader])
      }
    presentation.update(to: MarkdownStream(parsing: text, dialect: dialect))
    // In an item or a quote, these would make a box, a rule or an alert.
    guard !["[ ]", "[x]", "[X]", "--", "- -", "[!"].contains(where: markdown.hasPrefix) else { return false }
    let isInPlace = presentation.rows.allSatisfy {
      roles.contains($0.content.role) && $0.containers.count == (place == .cell ? 1 : 0)
    }
    return isInPlace && Self.meaning(of: presentation.rows.flatMap { $0.runs }) == Self.meaning(of: runs)
  }

  /// A run for each character but spaces, with the attributes that markdown can keep.
  private static func meaning(of runs: [Run]) -> [Run] {
    runs.flatMap { run in
      var attributes = Run("", style: run.style.subtracting([.citation, .markup]), link: run.link)
      attributes.tex = run.tex?.filter { !$0.isWhitespace }
      attributes.imageAddress = run.imageAddress
      return run.text.unicodeScalars.filter { !$0.properties.isWhitespace }.map { attributes.with(text: String($0)) }
    }
  }
}
