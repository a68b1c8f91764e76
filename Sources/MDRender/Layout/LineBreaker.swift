import MDBytes

/// Cuts text into rows by display width: at spaces, between CJK characters and Thai syllables, and at hard breaks.
enum LineBreaker {
  struct Line {
    var range: Range<Int>
    var width: Int
    /// Where the next row starts.
    var next: Int
    /// Whether more text could not change the row.
    var isFinal: Bool
  }

  /// A longer word is split like any other.
  static let addressLimit = 2048
  /// An address shows itself this early. A script with no spaces would otherwise wait for kilobytes.
  private static let addressHeadSize = 256

  private static let neverFirst = sorted(
    "、。，．・：；？！）］｝〉》」』】〕〗〙〛’”…‥ーぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶ々〻％～,.:;?!)]}%")
  private static let neverLast = sorted("（［｛〈《「『【〔〖〘〚‘“￥＄([{$")

  /// The row that starts at `start`.
  ///
  /// - Parameter isWary: Whether to leave room for terminals that draw a skin tone beside its emoji.
  static func line(in text: StyledText, from start: Int, width: Int?, isWary: Bool = false) -> Line {
    text.bytes.withBytes { text in
      guard let width else {
        let end = text.find(.newline, from: start)
        return row(endingAt: end, in: text, from: start, width: text[start..<end].displayWidth)
      }
      return fill(text, from: start, limit: width, isWary: isWary)
    }
  }

  /// The widths of the widest line, and of the widest piece that cannot be broken well.
  static func widths(of text: Bytes) -> (line: Int, word: Int) {
    var widest = (line: 0, word: 0)
    var line = 0
    var word = 0
    var index = 0
    var previous: UInt32 = 0
    while index < text.count {
      let grapheme = Grapheme(at: index, in: text)
      if text[index].isWhitespace || mayBreak(between: previous, and: grapheme.first) { word = 0 }
      line = text[index] == .newline ? 0 : line + grapheme.width
      if !text[index].isWhitespace {
        word += grapheme.width
        widest = (max(widest.line, line), max(widest.word, word))
      }
      index = grapheme.end
      previous = grapheme.first
    }
    return widest
  }

  static func fill(_ text: Bytes, from start: Int, limit: Int, isWary: Bool) -> Line {
    var index = start
    var column = 0
    // Most characters are passed without a look at the next. A mark then sends the scan back to its base.
    var base = (index: start, column: 0)
    while index < text.count, text[index] != .newline {
      var end = index &+ 1
      var width = 1
      if text[index] >= 0x80, Grapheme.mayExtend(at: index, in: text) {
        index = base.index
        column = base.column
        let grapheme = Grapheme(at: index, in: text)
        end = grapheme.end
        width = grapheme.width + (isWary ? 2 * grapheme.skinToneCount : 0)
        base = (end, column &+ width)
      } else {
        if text[index] >= 0x80 {
          while column &+ 4 <= limit, index &+ 3 < text.count, text[index].leadsIdeograph,
            text[index &+ 3].leadsIdeograph
          {
            index &+= 3
            column &+= 2
          }
          (end, width) = Grapheme.extent(ofBaseAt: index, in: text)
        } else if end < text.count, text[end] < 0x80, column < limit {
          let reach = text.part(..<min(text.count, index &+ limit &- column))
          end = reach.findUnprintable(from: end)
          column = column &+ end &- 1 &- index
          index = end &- 1
        }
        base = (index, column)
      }
      if column &+ width > limit, text[index] != .space, index > start {
        return row(overflowingAt: index, in: text, from: start, width: column)
      }
      index = end
      column &+= width
    }
    return row(endingAt: index, in: text, from: start, width: column)
  }

  /// Goes back from the first grapheme that does not fit to the last place where a row may end.
  private static func row(overflowingAt limit: Int, in text: Bytes, from start: Int, width: Int)
    -> Line
  {
    var index = limit
    while index > start {
      let previous = text[start..<index].droppingLast { $0.isContinuation }.endIndex - 1
      let left = text.scalar(at: previous).value
      let right = text.scalar(at: index).value
      var breaksAtIdeograph: Bool {
        mayBreak(between: left, and: right) && Grapheme.starts(at: index, in: text, from: start)
      }
      if left != UInt8.space, right == UInt8.space || breaksAtIdeograph {
        let next = text.skipping(from: index) { $0 == .space }
        return Line(range: start..<index, width: width - text[index..<limit].displayWidth, next: next, isFinal: true)
      }
      index = previous
    }
    let end = Thai.cut(in: text, from: start, notAfter: limit)
    return overflow(text, from: start, at: end, width: width - text[end..<limit].displayWidth)
  }

  private static func row(endingAt end: Int, in text: Bytes, from start: Int, width: Int) -> Line {
    let visible = text[start..<end].droppingLast { $0 == .space }.endIndex
    return Line(
      range: start..<visible, width: width - (end - visible), next: min(end + 1, text.count), isFinal: end < text.count)
  }

  /// A word is wider than a row. An address stays whole, for the terminal to wrap, so that it can be opened or copied.
  private static func overflow(_ text: Bytes, from start: Int, at index: Int, width: Int) -> Line {
    func wordEnd(within limit: Int) -> Int {
      max(index, text[..<min(text.count, start + limit)].skipping(from: start) { $0 > .space && $0 < 0xE3 })
    }
    let head = text[start..<wordEnd(within: addressHeadSize)].prefix(addressHeadSize)
    guard head.contains(anyOf: "/@") || head.prefix(8).contains(text: "www.") else {
      let isKnown = head.count == addressHeadSize || head.endIndex < text.count
      return Line(range: start..<index, width: width, next: index, isFinal: isKnown)
    }
    let word = text[start..<wordEnd(within: addressLimit + 1)]
    guard word.count <= addressLimit else {
      return Line(range: start..<index, width: width, next: index, isFinal: true)
    }
    var next = text.skipping(from: word.endIndex) { $0 == .space }
    if text.has("\n", at: next) { next += 1 }
    return Line(range: start..<word.endIndex, width: word.displayWidth, next: next, isFinal: next < text.count)
  }

  @inline(__always) private static func mayBreak(between left: UInt32, and right: UInt32) -> Bool {
    if Thai.contains(left), Thai.contains(right) { return Thai.partsSyllables(left, right) }
    guard isIdeographic(left) || isIdeographic(right) else { return false }
    return !isListed(right, in: neverFirst) && !isListed(left, in: neverLast)
  }

  private static func sorted(_ characters: String) -> [UInt32] { characters.unicodeScalars.map { $0.value }.sorted() }

  @inline(__always) private static func isListed(_ scalar: UInt32, in list: @autoclosure () -> [UInt32]) -> Bool {
    // Neither list has an ideograph.
    guard !(0x3400..<0xFF00).contains(scalar) else { return false }
    let list = list()
    let index = list.partitionPoint { $0 < scalar }
    return index < list.count && list[index] == scalar
  }

  /// Korean has spaces between its words, so it is not.
  @inline(__always) private static func isIdeographic(_ scalar: UInt32) -> Bool {
    switch scalar {
    case ..<0x2E80: false
    case 0x2E80...0x312F, 0x3190...0x9FFF, 0xF900...0xFAFF, 0xFF01...0xFF9F, 0x1F300...0x1FAFF, 0x20000...0x3FFFF: true
    default: false
    }
  }
}

extension UInt8 {
  /// Whether it starts a character from U+5000 to U+9FFF, as most Chinese ones are.
  fileprivate var leadsIdeograph: Bool { self &- 0xE5 <= 4 }
}
