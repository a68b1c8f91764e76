import MDBytes

extension Metrics {
  /// A word with no joint is cut only if it is wider than this, as a hash or a sentence of Thai is.
  private static let widestUncut = 20

  /// What stays on one line.
  private struct Piece {
    let bytes: Span
    let width: Int
  }

  func block(_ label: Label, wrap: Int? = nil) -> TextBlock {
    TextBlock(lines: label.lines.flatMap { wrapped($0, at: wrap ?? self.wrap) })
  }

  /// Each line is an item, so in text the rest of one that wraps is indented.
  func list(_ label: Label, wrap: Int) -> TextBlock {
    guard !isPicture else { return block(label, wrap: wrap) }
    let items = label.lines.map { wrapped($0, at: wrap) }
    return TextBlock(lines: items.flatMap { $0.prefix(1) + $0.dropFirst().map { line("  " + $0.text) } })
  }

  private func wrapped(_ text: String, at limit: Int) -> [TextBlock.Line] {
    let whole = line(text)
    guard whole.width > limit else { return [whole] }
    let bytes = Array(text.utf8)
    let pieces = pieces(in: bytes, limit: max(limit, widestWord))
    var spans = Self.fill(pieces, to: limit)
    // The least width that takes no more lines makes them even.
    for narrower in stride(from: limit - 1, to: limit / 2, by: -1) {
      let attempt = Self.fill(pieces, to: narrower)
      if attempt.count > spans.count { break }
      spans = attempt
    }
    return spans.map { line(String(bytes: bytes[$0])) }
  }

  private func line(_ text: String) -> TextBlock.Line {
    TextBlock.Line(text: text, width: min(max(measure(text), 1), 4 * Limit.labelBytes))
  }

  /// The words. One that is wider than `limit` is broken at the best joints that make it fit.
  private func pieces(in bytes: [UInt8], limit: Int) -> [Piece] {
    var pieces = bytes.split(separator: .space).flatMap { Joint.ideograph.split($0) }.map { piece($0) }
    for joint in [Joint.punctuation, .capital] {
      pieces = pieces.flatMap { $0.width > limit ? joint.split($0.bytes).map { piece($0) } : [$0] }
    }
    return pieces.flatMap { $0.width > max(limit, Self.widestUncut) ? characters(of: $0.bytes) : [$0] }
  }

  private func piece(_ bytes: Span) -> Piece {
    Piece(bytes: bytes, width: line(String(bytes: bytes)).width)
  }

  /// What takes no column of its own, such as an accent, stays with what it follows.
  private func characters(of word: Span) -> [Piece] {
    var characters: [Piece] = []
    for scalar in Joint.scalar.split(word) {
      if let last = characters.last {
        let joined = piece(word[last.bytes.startIndex..<scalar.endIndex])
        if joined.width == last.width || measure(String(bytes: scalar)) == 0 {
          characters[characters.count - 1] = joined
          continue
        }
      }
      characters.append(piece(scalar))
    }
    return characters
  }

  private static func fill(_ pieces: [Piece], to limit: Int) -> [Range<Int>] {
    var lines: [Range<Int>] = []
    var width = 0
    for piece in pieces {
      let spaces = piece.bytes.startIndex - (lines.last?.upperBound ?? 0)
      width += spaces + piece.width
      if let last = lines.last, width <= limit {
        lines[lines.count - 1] = last.lowerBound..<piece.bytes.endIndex
      } else {
        lines.append(piece.bytes.indices)
        width = piece.width
      }
    }
    return lines
  }
}
