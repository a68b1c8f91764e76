import MDBytes

/// Tells running text from titles and code.
enum Prose {
  /// No title is longer than this.
  private static let titleLimit = 120

  /// Whether a whole line is a sentence, and so no title.
  static func isSentence(_ line: ArraySlice<UInt8>) -> Bool {
    let text = line.withoutEndSpace
    if text.count > titleLimit || text.has("。", at: text.endIndex - 3) { return true }
    guard let last = text.last, last.isAny(of: ".!:") else { return false }
    return text.count { $0 == .space } >= (last == "." ? 4 : 9)
  }

  /// Whether so many plain words follow each other, each ended by a space. More text cannot change a yes.
  static func hasRun(
    of count: Int, in text: ArraySlice<UInt8>, where isPlain: (ArraySlice<UInt8>) -> Bool = { _ in true }
  )
    -> Bool
  {
    var run = 0
    for word in text.split(separator: .space) where word.endIndex < text.endIndex {
      let isWord = word.droppingLast { $0.isAny(of: ",:") }.allSatisfy { $0.isLetter || $0 >= 0x80 || $0 == "'" }
      run = isWord && isPlain(word) ? run + 1 : 0
      if run == count { return true }
    }
    return false
  }
}
