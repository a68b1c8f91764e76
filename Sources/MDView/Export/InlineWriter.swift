import MDBytes
import MDRender

/// Writes runs as the inlines of a markdown text, with no more escapes than it takes to read the same.
struct InlineWriter {
  /// Each is uglier than the one before, and fits more cases.
  private enum Care: CaseIterable {
    case none
    /// Punctuation is escaped.
    case escapes
    /// Emphasis is written as tags, and the neighbors of other markers as entities.
    case tags
  }

  private enum Span: Equatable {
    case link(address: String, title: String?)
    case image(address: String, title: String?)
    case style(Run.Style)
  }

  private static let styles: [Run.Style] = [.strong, .emphasis, .strikethrough, .subscript, .superscript, .keyboard]

  private let care: Care
  private let place: RunReader.Place
  private var output = ""
  private var open: [Span] = []
  /// The white space that waits for the next word, so that no marker has any on its inside.
  private var space = ""

  static func markdown(of runs: [Run], in place: RunReader.Place, reader: RunReader) -> String {
    var markdown = ""
    for care in Care.allCases {
      var writer = InlineWriter(care: care, place: place)
      writer.write(runs.joiningAlike())
      markdown = writer.output
      if reader.reads(markdown, in: place, as: runs) { break }
    }
    return markdown
  }

  private mutating func write(_ runs: [Run]) {
    let spans = runs.map(Self.spans)
    for (index, run) in runs.enumerated() {
      let isText = !run.standsForOneThing && !run.style.contains(.code)
      let scalars = Array(run.text.unicodeScalars)
      let start = isText ? scalars.prefix { $0.properties.isWhitespace }.count : 0
      let end = isText ? scalars.lastIndex { !$0.properties.isWhitespace }.map { $0 + 1 } ?? start : scalars.count
      space.unicodeScalars += scalars[..<start]
      guard start < end else { continue }
      close(keeping: open.prefix(while: spans[index].contains).count)
      writeSpace()
      // The span that lasts longest is opened first, so that none has to be closed for another's sake.
      let lengths = spans[index].filter { !open.contains($0) }.map { span in
        (span: span, length: spans[index...].prefix { $0.contains(span) }.count)
      }
      for (span, _) in lengths.sorted(by: { $0.length > $1.length }) {
        output += markers(of: span).opening
        open.append(span)
      }
      output += isText ? text(scalars[start..<end]) : whole(run)
      space.unicodeScalars += scalars[end...]
    }
    close(keeping: 0)
  }

  private static func spans(of run: Run) -> [Span] {
    var spans = styles.filter { run.style.contains($0) }.map(Span.style)
    guard run.style.contains(.image) else {
      return (run.link.map { [.link(address: $0, title: run.title)] } ?? []) + spans
    }
    let address = run.imageAddress ?? run.link ?? ""
    spans.insert(.image(address: address, title: run.title), at: 0)
    if let link = run.link, link != address { spans.insert(.link(address: link, title: nil), at: 0) }
    return spans
  }

  private mutating func close(keeping count: Int) {
    while open.count > count { output += markers(of: open.removeLast()).closing }
  }

  private mutating func writeSpace() {
    defer { space = "" }
    guard !output.isEmpty else { return }
    output += space.replacing(scalar: "\u{2028}", with: lineBreak(isAlone: space.count == 1))
  }

  /// Two line ends in a row would end the paragraph.
  private func lineBreak(isAlone: Bool) -> String { place == .paragraph && isAlone ? "  \n" : "<br>" }

  private func markers(of span: Span) -> (opening: String, closing: String) {
    switch span {
    case .link(let address, let title): ("[", "](\(target(address, title: title)))")
    case .image(let address, let title): ("![", "](\(target(address, title: title)))")
    case .style(.strong): care == .tags ? ("<b>", "</b>") : ("**", "**")
    case .style(.emphasis): care == .tags ? ("<i>", "</i>") : ("*", "*")
    case .style(.subscript): ("<sub>", "</sub>")
    case .style(.superscript): ("<sup>", "</sup>")
    case .style(.keyboard): ("<kbd>", "</kbd>")
    case .style: ("~~", "~~")
    }
  }

  private func target(_ address: String, title: String?) -> String {
    let quoted = title.map { " \"\(Self.encoded($0, anyOf: "\"&|`$"))\"" } ?? ""
    return (care == .none ? address : "<\(Self.encoded(address, anyOf: "<>&|`$"))>") + quoted
  }

  private static func encoded(_ text: String, anyOf characters: StaticString) -> String {
    text.replacing(scalar: "\\", with: "\\\\").unicodeScalars.map {
      $0.isASCII && UInt8($0.value).isAny(of: characters) ? "&#\($0.value);" : String($0)
    }.joined()
  }

  private func text(_ scalars: ArraySlice<Unicode.Scalar>) -> String {
    scalars.indices.map { index in
      let scalar = scalars[index]
      if scalar == "\u{2028}" { return lineBreak(isAlone: !scalars[index + 1].properties.isWhitespace) }
      // The `[1]` in a link's text would become a link itself, if its definition is copied too.
      let isBracket = scalar == "[" || scalar == "]"
      let isBracketInLink = isBracket && open.contains { if case .link = $0 { true } else { false } }
      guard care != .none else { return (isBracketInLink ? "\\" : "") + String(scalar) }
      // To a marker, an entity is punctuation, and so lets it open or close.
      let isAtEdge = index == scalars.startIndex || index == scalars.endIndex - 1
      // `\[` and `\(` would open a formula.
      if isBracket || (care == .tags && isAtEdge) { return "&#\(scalar.value);" }
      let isSyntax =
        scalar.isASCII && UInt8(scalar.value).isAny(of: care == .tags ? "\\`*_~<>&$|#+-=!.:@" : "\\`*_~<&$|")
      return isSyntax ? "\\" + String(scalar) : String(scalar)
    }.joined()
  }

  private func whole(_ run: Run) -> String {
    if let custom = run.custom { return custom.source }
    if run.style.contains(.footnote) { return "[^\(run.text)]" + (run.style.contains(.note) ? ":" : "") }
    guard let tex = run.tex else { return code(run.text) }
    guard run.style.contains(.display) else { return care == .none ? "$\(tex)$" : "\\( \(oneLine(tex)) \\)" }
    guard care == .none else { return care == .escapes ? "\\[ \(oneLine(tex)) \\]" : "$$ \(oneLine(tex)) $$" }
    return place == .paragraph && output.isEmpty ? "$$\n\(tex)\n$$" : "$$\(tex)$$"
  }

  private func oneLine(_ tex: String) -> String { tex.replacing(scalar: "\n", with: " ") }

  private func code(_ text: String) -> String {
    let fence = String(repeating: "`", count: text.longestRunOfBackticks + 1)
    let isPadded = [text.utf8.first, text.utf8.last].contains { $0?.isAny(of: "` ") == true }
    let padding = isPadded && text.contains { $0 != " " } ? " " : ""
    return fence + padding + (place == .cell ? text.replacing(scalar: "|", with: "\\|") : text) + padding + fence
  }
}

extension [Run] {
  /// A row cuts a long text into several runs.
  fileprivate func joiningAlike() -> [Run] {
    reduce(into: []) { joined, run in
      guard !run.standsForOneThing, joined.last?.hasAttributes(of: run) == true else { return joined.append(run) }
      joined[joined.count - 1].text += run.text
    }
  }
}
