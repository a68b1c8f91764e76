import MDBytes

/// The `• ` that a line starts with. Models write lists so, which stay paragraphs and keep their indents as no-break
/// spaces.
package struct WrittenBullet {
  /// The columns and the bytes before it.
  package let indent: Int
  package let offset: Int
  /// The columns before the words.
  package var width: Int { indent + 2 }

  @inline(__always) package init?(startOf line: Bytes) {
    guard line.first ?? 0 >= 0xC2 else { return nil }
    var start = 0
    while line.has("\u{A0}", at: start) { start += 2 }
    guard start < line.count else { return nil }
    let (value, end) = line.scalar(at: start)
    guard Self.isDot(value) || Self.isDash(value), line.has(" ", at: end) else { return nil }
    indent = start / 2
    offset = start
  }

  static func isDot(_ scalar: UInt32) -> Bool {
    switch Unicode.Scalar(scalar) {
    case "•", "◦", "‣", "▪", "▫", "●", "○", "■", "□", "⁃", "∙", "·": true
    default: false
    }
  }

  /// These mark the items below a dot.
  static func isDash(_ scalar: UInt32) -> Bool {
    switch Unicode.Scalar(scalar) {
    case "–", "‑", "‐", "−": true
    default: false
    }
  }
}
