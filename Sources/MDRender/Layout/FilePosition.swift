import MDBytes

/// A path with a line's number in a text: `src/a.py:12`, `a.py:12:5` or `a.py:12-20`.
struct FilePosition {
  let path: Range<Int>
  let end: Int

  /// The first that starts at or after `start`.
  init?(in text: Bytes, from start: Int) {
    var colon = text.find(UInt8(ascii: ":"), from: start)
    while colon + 1 < text.count {
      if text[colon + 1].isDigit, let path = Self.path(before: colon, in: text, from: start) {
        self.path = path
        end = Self.endOfNumbers(after: colon, in: text)
        return
      }
      colon = text.find(UInt8(ascii: ":"), from: colon + 1)
    }
    return nil
  }

  private static func path(before colon: Int, in text: Bytes, from start: Int) -> Range<Int>? {
    var first = colon
    while first > start {
      let previous = text[start..<first].droppingLast { $0.isContinuation }.endIndex - 1
      guard previous >= start, startsLetterOfPath(text[previous]) else { break }
      first = previous
    }
    // What follows a colon is the rest of an address.
    let followsScheme = first > 0 && text[first - 1] == ":"
    return !followsScheme && text[first..<colon].contains { $0.isLetter } ? first..<colon : nil
  }

  /// Characters of three bytes are punctuation, or of scripts that put no space before a path.
  private static func startsLetterOfPath(_ byte: UInt8) -> Bool {
    byte.isAlphanumeric || byte.isAny(of: "/._-+@~") || (0xC3..<0xE0).contains(byte)
  }

  private static func endOfNumbers(after colon: Int, in text: Bytes) -> Int {
    var end = colon
    while end + 1 < text.count, text[end].isAny(of: ":-"), text[end + 1].isDigit {
      end = text.skipping(from: end + 1) { $0.isDigit }
    }
    return end
  }
}
