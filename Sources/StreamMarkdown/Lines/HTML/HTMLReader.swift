import MDBytes

/// Reads lines of HTML as the markdown that says the same, so that cmark still finds every block.
///
/// It goes from tag to tag, and knows which elements are open. What markdown wants on one line, such as a heading or a
/// table's row, is held until it closes. A `details` becomes a quote, whose marker the lines within it are then given.
struct HTMLReader: Sendable {
  struct Element: Sendable {
    let tag: HTMLTag
    let role: HTMLRole
    /// How many margins lie outside it.
    let depth: Int
    /// False for a `div` that stays as text. It is counted, so that its closer stays too.
    var isRead = true
    /// Whether it still shapes its text. If a blank line has ended that, it only waits for its closer.
    var isActive = true
    /// The depth of the quote that stands for it.
    var quoteDepth: Int?
    /// Of a list's items, or a table's rows.
    var count = 0
  }

  static let depthLimit = 32
  /// No more is held for one line, or for the end of a comment.
  private static let heldLimit = 16 << 10

  let isDocument: Bool
  var elements: [Element] = []
  var output = MadeLines()
  /// The finished cells of the open row.
  var cells: [[UInt8]] = []
  /// Whether it has read the last line.
  var isInRun = false
  /// A tag or a comment that goes on in the next line.
  private var unfinished: [UInt8] = []

  init(isDocument: Bool) {
    self.isDocument = isDocument
  }

  var isInCode: Bool { elements.last?.role == .preformatted }
  var isInComment: Bool { unfinished.has("<!--", at: 0) }
  var isInCell: Bool { isIn(.row) && isIn(.cell) }
  var isOneLine: Bool { output.isWithinLine || elements.contains { $0.isActive && $0.role.isOneLine } }

  /// Whether the next line goes on with the text of this one.
  var joinsLines: Bool {
    isOneLine || !unfinished.isEmpty || (isDocument && (isIn(.paragraph) || isIn(.item)))
  }

  /// Where the text starts that cmark has not seen.
  var heldOffset: Int? { output.text.isEmpty && cells.isEmpty && unfinished.isEmpty ? nil : output.start }

  /// Whether a blank line means nothing here.
  var skipsBlankLines: Bool {
    let awaitsWords = output.text.isEmpty && (isIn(.summary) || output.margins.last?.opensItem == true)
    return isInComment || awaitsWords || (isIn(.table) && !isInCell)
  }

  func isIn(_ role: HTMLRole) -> Bool { elements.contains { $0.isActive && $0.role == role } }

  /// Reads a line from `first`. Returns false if it has found nothing to read.
  ///
  /// - Parameter staysOneLine: Whether it is a heading or a row of markdown.
  mutating func read(_ line: SourceLine, from first: Int, staysOneLine: Bool, isWhole: Bool) -> Bool {
    var hasRead = joinsLines || isInCode
    output.isWithinLine = staysOneLine
    var scan = HTMLScan(line, from: first, after: unfinished.take(), isWhole: isWhole)
    scan.isHTML = hasRead
    let outerCount = elements.count
    while scan.index < scan.text.count {
      let isRead = scan.text[scan.index] == "<" && readMarkup(in: &scan)
      if isRead { hasRead = true } else { readText(in: &scan) }
    }
    output.end = line.place.end
    if output.isWithinLine { close(from: outerCount) }
    endLine()
    return hasRead
  }

  /// Writes all that is held, since no more HTML follows directly.
  ///
  /// - Parameter isFinal: False for a preview, in which a tag may yet go on.
  mutating func endRun(isFinal: Bool = true) {
    if isFinal, !unfinished.isEmpty { output.write(unfinished.take()) }
    if isFinal, isInCell { giveUpTable() }
    for index in elements.indices.reversed() where elements[index].role.isOneLine { end(at: index) }
    for index in elements.indices where [.paragraph, .item].contains(elements[index].role) { end(at: index) }
    output.endLine()
    isInRun = false
  }

  private mutating func endLine() {
    output.isWithinLine = false
    guard !isInCode else { return endCodeLine() }
    guard output.end - output.start < Self.heldLimit else { return endRun() }
    guard unfinished.isEmpty else { return }
    guard !joinsLines else { return output.part(by: .space) }
    guard output.gap == .lineBreak else { return output.endLine() }
    guard !output.text.isEmpty else { return output.endBlock() }
    output.write([])
    output.endLine()
  }

  private mutating func readText(in scan: inout HTMLScan) {
    let text = scan.takeText(skipsCode: !isInCode)
    output.end = scan.offset(of: scan.index)
    if isInCode { output.append(text.decodingEntities()) } else { output.write(words: text) }
  }

  /// Returns false if what stands at the `<` is text.
  private mutating func readMarkup(in scan: inout HTMLScan) -> Bool {
    if let end = scan.endOfComment(mayHaveText: isDocument) {
      if output.text.isEmpty, !joinsLines, !isInCode { output.endBlock() }
      scan.pass(to: end)
      return true
    }
    guard let tag = HTMLTag(at: scan.index, in: scan.text) else {
      guard !isInCode, mayHoldTag(in: scan) else { return false }
      unfinished = Array(scan.text[scan.index...])
      scan.pass(to: scan.text.count)
      return true
    }
    output.end = scan.offset(of: tag.end)
    guard !isInCode else { return read(tagInCode: tag, in: &scan) }
    guard let role = HTMLRole(name: tag.name) else { return false }
    return tag.isCloser ? read(closer: tag, in: &scan) : read(opener: tag, as: role, in: &scan)
  }

  private func mayHoldTag(in scan: HTMLScan) -> Bool {
    if isDocument, scan.text.has("<!--", at: scan.index) { return scan.isAtStart || scan.isHTML || !scan.isWhole }
    guard scan.isWhole else { return scan.endsInStartOfTag && (isDocument || scan.isAtStart || !elements.isEmpty) }
    return scan.endsInAttributes && (isDocument || isLaidOut)
  }
}
