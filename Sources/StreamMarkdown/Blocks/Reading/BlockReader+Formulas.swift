import MDBytes

/// A fence labelled `math` ends as any fence does. Its content is then read as TeX, and it becomes a paragraph.
extension BlockReader {
  /// Each pass reads all of an open one again, so a longer one stays code.
  private static let formulaSizeLimit = 4096
  private static let formulaLineLimit = 100

  func readFormulas(of node: CMarkNode, into block: ParsedBlock) {
    guard case .code(let code) = block.kind, code.info.utf8.count >= 4, code.language?.lowercased() == "math" else {
      return
    }
    let lines = node.literal.split(separator: .newline, omittingEmptySubsequences: false).dropLast()
    guard node.literal.count <= Self.formulaSizeLimit, lines.count <= Self.formulaLineLimit else { return }
    var formulas = FencedFormulas()
    for (number, line) in lines.enumerated() {
      let place = window.place(ofLine: block.firstLine + 1 + number)
      formulas.add(Array(line), at: place.offset..<max(place.offset, place.end))
    }
    // An empty fence is no formula.
    guard block.isOpen || !formulas.pieces.isEmpty else { return }
    block.kind = .paragraph
    block.leaf = .formulas(formulas)
    block.takesNextBytes = block.isOpen
  }
}

/// The TeX in a fence. Some models write `$$` or `\[` there too, and those then part its formulas.
struct FencedFormulas {
  private(set) var pieces: [(tex: [UInt8], range: Range<Int>)] = []
  private var isPieceOpen = false

  fileprivate mutating func add(_ line: [UInt8], at range: Range<Int>) {
    let text = line.drop { $0.isSpaceOrTab }.withoutEndSpace
    if Self.isDelimiter(at: text.startIndex, in: line) { isPieceOpen = false }
    let tex = Self.withoutDelimiters(line).withoutEndSpace
    if !tex.isEmpty, isPieceOpen, let last = pieces.popLast() {
      pieces.append((last.tex + [.newline] + tex, last.range.lowerBound..<range.upperBound))
    } else if !tex.isEmpty {
      pieces.append((Array(tex.drop { $0.isSpaceOrTab }), range))
      isPieceOpen = true
    }
    if text.count >= 2, Self.isDelimiter(at: text.endIndex - 2, in: line) { isPieceOpen = false }
  }

  /// - Parameter ending: What may follow the last line.
  func content(ending: Ending, isSealed: Bool) -> InlineContent {
    var builder = InlineBuilder(content: InlineContent())
    for (index, piece) in pieces.enumerated() {
      let isGrowing = ending.isStreaming && isPieceOpen && index == pieces.count - 1
      let endsInHalfDelimiter = isGrowing && ending.isLineOpen && piece.tex.last == UInt8(ascii: "$")
      let tex = piece.tex.dropLast(endsInHalfDelimiter ? 1 : 0).droppingLast { $0.isWhitespace }
      guard !tex.isEmpty else { continue }
      if index > 0 { builder.add(.lineBreak, at: [piece.range.lowerBound..<piece.range.lowerBound]) }
      builder.add(.math(Inline.Math(tex: String(bytes: tex), isDisplay: true, isGrowing: isGrowing)), at: [piece.range])
    }
    if isSealed { builder.content.seal() }
    return builder.content
  }

  /// A backslash before one makes it TeX, as in `\\[2pt]`.
  private static func isDelimiter(at index: Int, in line: [UInt8]) -> Bool {
    let isWritten = line.has("$$", at: index) || line.has("\\[", at: index) || line.has("\\]", at: index)
    return isWritten && !line.has("\\", at: index - 1)
  }

  private static func withoutDelimiters(_ line: [UInt8]) -> [UInt8] {
    line.indices.filter { !isDelimiter(at: $0, in: line) && !isDelimiter(at: $0 - 1, in: line) }.map { line[$0] }
  }
}
