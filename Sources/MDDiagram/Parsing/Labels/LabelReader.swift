import MDBytes

/// Turns the markup of a label into lines of plain text. What only looks like markup stays as it is written.
struct LabelReader {
  private let text: Span
  private let isMarkdown: Bool
  private let paths: [Range<Int>]
  /// Those still ahead.
  private var tags: ArraySlice<Tag>
  private var scanner: Scanner
  private var lines: [[UInt8]] = [[]]
  private var isInEscapedQuotes = false
  private var isInBold = false

  static func lines(of text: Span, isMarkdown: Bool) -> [[UInt8]] {
    var reader = LabelReader(
      text: text, isMarkdown: isMarkdown, paths: text.windowsPaths, tags: Tag.markup(in: text)[...],
      scanner: Scanner(text))
    while !reader.scanner.rest.isEmpty { reader.readNext() }
    return reader.lines
  }

  private var position: Int { scanner.rest.startIndex }
  private var isInPath: Bool { paths.contains { $0.contains(position) } }

  private mutating func readNext() {
    if let tag = tags.first, tag.range.lowerBound == position {
      tags.removeFirst()
      scanner.take(count: tag.range.count)
      if tag.breaksLine { lines.append([]) }
    } else if takeLineBreak() {
      lines.append([])
    } else if let scalar = scanner.takeEntity(after: text[..<position]) {
      lines[lines.count - 1] += String(scalar).utf8
    } else if !takeBoldMark() {
      skipEscapeOfQuote()
      lines[lines.count - 1] += scanner.take(count: 1)
    }
  }

  private mutating func takeLineBreak() -> Bool {
    guard scanner.rest.hasPrefix("\\n") else { return scanner.take("\n") || scanner.take("\r") }
    // `C:\new` goes on, and `C:\data\nBackups` does not.
    let goesOnAsName = scanner.rest.dropFirst(2).first?.isLowercase ?? false
    if goesOnAsName, isInPath { return false }
    return scanner.take("\\n")
  }

  private mutating func takeBoldMark() -> Bool {
    guard isMarkdown, scanner.rest.hasPrefix("**") else { return false }
    guard isInBold || scanner.rest.dropFirst(2).contains(text: "**") else { return false }
    isInBold.toggle()
    return scanner.take("**")
  }

  private mutating func skipEscapeOfQuote() {
    guard scanner.rest.hasPrefix("\\\"") else { return }
    // The last backslash of `"D:\data\"` belongs to the path.
    let previous = text[..<position].last ?? .space
    let endsPath = isInPath && (previous.isNamePart || previous == ":")
    guard isInEscapedQuotes || !endsPath else { return }
    isInEscapedQuotes.toggle()
    scanner.take(count: 1)
  }
}
