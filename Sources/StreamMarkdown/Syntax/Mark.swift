import MDBytes

/// A character that a rule puts in the text to steer cmark, which takes it for a letter. None reaches the tree.
///
/// They are the Unicode noncharacters from U+FDD0, which are set aside for this. In the source they become U+FFFD.
enum Mark: UInt8 {
  /// Keeps the line that it starts from opening a block.
  case shield = 0x90
  /// A `|` that splits no cell.
  case pipe
  /// Stands between punctuation and a delimiter run, so that the run can open or close.
  case glue
  /// Follows `[1]`.
  case citation
  /// Around the number of a node that cmark does not know.
  case nodeStart, nodeEnd

  static let size = 3
  /// cmark ends a bare address at `<`, so this harmless instruction can follow one.
  static let addressEnd = Array("<?".utf8) + glue.bytes + "?>".utf8

  var bytes: [UInt8] { [0xEF, 0xB7, rawValue] }

  /// The first mark from `start`.
  static func first(in text: Bytes, from start: Int = 0) -> (mark: Mark, index: Int)? {
    var index = text.find(0xEF, from: start)
    while index + 2 < text.count {
      if text[index + 1] == 0xB7, let mark = Mark(rawValue: text[index + 2]) { return (mark, index) }
      index = text.find(0xEF, from: index + 1)
    }
    return nil
  }

  /// Whether an entity with this name, such as `#xFDD0`, stands for a mark.
  static func isSpelled(byEntity name: Bytes) -> Bool {
    let isHex = name.has("#x", at: 0) || name.has("#X", at: 0)
    let value = Int(String(bytes: name.dropFirst(isHex ? 2 : 1)), radix: isHex ? 16 : 10) ?? 0
    return name.has("#", at: 0) && (0xFDD0...0xFDD5).contains(value)
  }

  /// A line's text as it was written.
  static func removed(from text: Bytes) -> [UInt8] {
    var output: [UInt8] = []
    var start = 0
    while let (mark, index) = first(in: text, from: start) {
      output += text.part(start..<index)
      if mark == .pipe { output.append("|") }
      start = index + size
    }
    return start == 0 ? Array(text) : output + text.part(start...)
  }
}
