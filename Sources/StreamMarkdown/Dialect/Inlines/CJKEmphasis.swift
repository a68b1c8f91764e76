import MDBytes

extension InlineRules {
  /// CommonMark wants a space outside a marker that has punctuation inside it, and these scripts have no spaces.
  /// Returns on which side a letter must be feigned.
  func cjkGlue(around run: Range<Int>) -> (before: Bool, after: Bool) {
    guard byte(at: run.lowerBound - 1) >= 0x80 || byte(at: run.upperBound) >= 0x80,
      !byte(at: run.lowerBound - 1).isWhitespace,
      !byte(at: run.upperBound).isWhitespace
    else { return (false, false) }
    let (left, right) = (text[..<run.lowerBound], text[run.upperBound...])
    guard left.lastScalar?.isCJK == true || right.firstScalar?.isCJK == true else { return (false, false) }
    let (before, after) = (Neighbor(endOf: left), Neighbor(startOf: right))
    let closes = indexOfOpener(closedBy: run) != nil
    return (closes && before == .punctuation && after.isWord, !closes && before.isWord && after == .punctuation)
  }
}

extension Unicode.Scalar {
  var isCJK: Bool {
    switch value {
    case 0x1100...0x11FF, 0x2E80...0xA4CF, 0xAC00...0xD7FF, 0xF900...0xFAFF, 0xFE30...0xFE4F, 0xFF00...0xFFEF,
      0x20000...0x3FFFF:
      true
    default: false
    }
  }
}
