import MDBytes

extension InlineRule {
  /// CommonMark wants a space outside a marker that has punctuation inside it, and these scripts have no spaces.
  /// So a letter is feigned on the inside.
  static let cjkEmphasis = InlineRule(name: .cjkEmphasis, triggers: "*~") { index, text, scanner in
    let range = text.run(at: index)
    let before = text.scalar(before: index)
    let after = text.scalar(at: range.upperBound)
    guard before.isCJK || after.isCJK, !text.mayGrow(range), text[index] == "*" || range.count == 2 else { return nil }
    let closes = scanner.apparentOpener(of: range, in: &text) != nil
    // `T*，` is a name.
    let endsName = range.count == 1 && before.properties.isAlphabetic && !before.isCJK
    guard closes || !endsName else { return nil }
    let inside = closes ? before : after
    let outside = closes ? after : before
    guard Neighbor(inside) == .punctuation, Neighbor(outside) == .word else { return nil }
    var run = DelimiterRun(of: text[index], at: range, before: .word, after: .word)
    run.gluedSide = closes ? .before : .after
    return .delimiterRun(run)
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
