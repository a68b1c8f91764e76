import MDBytes

/// A leaf's text, which may go on. It notes each look past its end, since more text could change what was found there.
struct Lookahead {
  /// For what lies behind a place that has been looked at. Reading ahead in it would go unnoticed.
  let bytes: Bytes
  let ending: Ending
  var hasSeenEnd = false

  init(_ bytes: Bytes, ending: Ending = .whole) {
    self.bytes = bytes
    self.ending = ending
  }

  /// A line end stands before the first byte and after the last.
  subscript(index: Int) -> UInt8 {
    mutating get { index < 0 || ends(at: index) ? .newline : bytes[index] }
  }

  mutating func ends(at index: Int) -> Bool {
    if index >= bytes.count { hasSeenEnd = true }
    return index >= bytes.count
  }

  /// Whether the text stops here in the middle of a word.
  mutating func breaksOff(at index: Int) -> Bool { ends(at: index) && ending == .inWord }

  @inline(__always) mutating func has(_ text: StaticString, at index: Int) -> Bool {
    for offset in 0..<text.utf8CodeUnitCount where self[index + offset] != text.utf8Start[offset] { return false }
    return true
  }

  /// Where the text from `start` stops being the start of `wanted`.
  mutating func endOfMatch(with wanted: some Sequence<UInt8>, at start: Int) -> Int {
    var index = start
    for byte in wanted {
      guard !ends(at: index), bytes[index] == byte else { break }
      index += 1
    }
    return index
  }

  /// Whether the text breaks off within `wanted`, which starts at `index`.
  mutating func breaksOff(within wanted: String, at index: Int) -> Bool {
    let end = endOfMatch(with: wanted.utf8, at: index)
    return end < index + wanted.utf8.count && breaksOff(at: end)
  }

  /// Whether the line that is being typed reaches no further than `index`.
  mutating func awaitsMore(at index: Int) -> Bool { ends(at: index) && ending.isLineOpen }

  /// The letters that end before `index`, or before the space that stands there.
  func word(before index: Int) -> Slice<Bytes> {
    let text = bytes[max(0, index - 24)..<index].withoutEndSpace
    return text[text.droppingLast { $0.isLetter }.endIndex...]
  }

  /// The first index from `start` whose byte fails `test`, or that lies `limit` bytes on, or the end.
  mutating func skipping(from start: Int, limit: Int = .max, while test: (UInt8) -> Bool) -> Int {
    var index = start
    while index - start < limit, !ends(at: index), test(bytes[index]) { index += 1 }
    return index
  }

  /// The run of like bytes that starts at `index`.
  mutating func run(at index: Int) -> Range<Int> {
    let marker = self[index]
    return index..<skipping(from: index) { $0 == marker }
  }

  /// Where the code span that these backticks open ends, or nil if nothing closes it.
  mutating func endOfCodeSpan(openedBy opener: Range<Int>) -> Int? {
    var closer = opener
    repeat {
      closer = run(at: find("`", from: closer.upperBound))
    } while !closer.isEmpty && closer.count != opener.count
    return closer.isEmpty ? nil : closer.upperBound
  }

  /// The first index of one of three bytes from `start`, or the end.
  mutating func find(_ characters: StaticString, from start: Int) -> Int {
    let wanted = characters.utf8Start
    let count = characters.utf8CodeUnitCount
    let index = bytes.find(wanted[0], wanted[count / 2], wanted[count - 1], from: start)
    return ends(at: index) ? bytes.count : index
  }

  /// Whether `index` lies in the line that is still being typed.
  mutating func isInOpenLine(_ index: Int) -> Bool { ending.isLineOpen && isInLastLine(index) }

  mutating func isInLastLine(_ index: Int) -> Bool { ends(at: bytes.find(.newline, from: index)) }

  func isAtLineStart(_ index: Int) -> Bool {
    bytes[..<index].withoutEndSpace.last ?? .newline == .newline
  }

  mutating func scalar(at index: Int) -> Unicode.Scalar {
    ends(at: index) ? "\n" : Unicode.Scalar(bytes.scalar(at: index).value) ?? "\u{FFFD}"
  }

  mutating func scalar(before index: Int) -> Unicode.Scalar {
    index == 0 ? "\n" : scalar(at: bytes.startOfCharacter(before: index))
  }
}
