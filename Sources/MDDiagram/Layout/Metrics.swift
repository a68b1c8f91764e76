import MDBytes

/// How text is measured and wrapped for one attempt at a layout.
struct Metrics {
  static let unbounded = 1 << 24

  /// A picture has true shapes and crow's feet, which need other room than their stand-ins in text.
  var isPicture = false
  var measure: (String) -> Int
  /// Labels wrap at this many cells. A longer word stays whole.
  var wrap = 32
  /// The columns that a graph may spread over to straighten its edges.
  var spread = unbounded
  /// Whether a graph runs across the direction that it asks for.
  var isTurned = false

  func block(_ label: Label, wrap: Int? = nil) -> TextBlock {
    TextBlock(lines: label.lines.flatMap { wrapped($0, at: wrap ?? self.wrap) })
  }

  private struct Word {
    let bytes: Span
    let width: Int
  }

  private func wrapped(_ text: String, at limit: Int) -> [TextBlock.Line] {
    let whole = line(text)
    guard whole.width > limit else { return [whole] }
    let bytes = Array(text.utf8)
    let words = words(in: bytes)
    var spans = Self.fill(words, to: limit)
    // The least width that takes no more lines makes them even.
    for narrower in stride(from: limit - 1, to: limit / 2, by: -1) {
      let attempt = Self.fill(words, to: narrower)
      if attempt.count > spans.count { break }
      spans = attempt
    }
    return spans.map { line(String(bytes: bytes[$0])) }
  }

  private func line(_ text: String) -> TextBlock.Line {
    TextBlock.Line(text: text, width: min(max(measure(text), 1), 4 * Limit.labelBytes))
  }

  /// Chinese and Japanese have no spaces, and may break before any ideograph.
  private func words(in bytes: [UInt8]) -> [Word] {
    var spans: [Span] = []
    for word in bytes.split(separator: .space) {
      var start = word.startIndex
      for index in word.indices.dropFirst() where (0xE4...0xE9).contains(word[index]) {
        spans.append(word[start..<index])
        start = index
      }
      spans.append(word[start...])
    }
    return spans.map { Word(bytes: $0, width: line(String(bytes: $0)).width) }
  }

  private static func fill(_ words: [Word], to limit: Int) -> [Range<Int>] {
    var lines: [Range<Int>] = []
    var width = 0
    for word in words {
      let spaces = word.bytes.startIndex - (lines.last?.upperBound ?? 0)
      width += spaces + word.width
      if let last = lines.last, width <= limit {
        lines[lines.count - 1] = last.lowerBound..<word.bytes.endIndex
      } else {
        lines.append(word.bytes.indices)
        width = word.width
      }
    }
    return lines
  }
}

extension Metrics {
  /// No font is at hand, so widths are estimated, on the generous side, for a sans-serif font of 13 points.
  init(forPictureWith columns: @escaping (String) -> Int) {
    self.init(isPicture: true) { text in
      var points = 0
      for scalar in text.unicodeScalars {
        points += scalar.isASCII ? Self.points(of: UInt8(scalar.value)) : columns(String(scalar)) > 1 ? 15 : 9
      }
      return (points + 7) / 8
    }
    wrap = 28
  }

  private static func points(of character: UInt8) -> Int {
    if character.isAny(of: " ijlI.,:;!|'") { return 4 }
    if character.isAny(of: "frt()[]/-") { return 5 }
    if character.isAny(of: "mwMW@%") { return 12 }
    return character.isLowercase || character.isDigit ? 8 : 9
  }
}
