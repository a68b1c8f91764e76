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
  static let leadByte: UInt8 = 0xEF
  /// cmark ends a bare address at `<`, so this harmless instruction can follow one.
  static let addressEnd = Array("<?".utf8) + glue.bytes + "?>".utf8

  /// The mark whose lead byte stands at `index`, if that starts one.
  init?(at index: Int, in text: Bytes) {
    guard index + 2 < text.count, text[index + 1] == 0xB7 else { return nil }
    self.init(rawValue: text[index + 2])
  }

  var bytes: [UInt8] { [Self.leadByte, 0xB7, rawValue] }

  /// The first mark from `start`.
  static func first(in text: Bytes, from start: Int = 0) -> (mark: Mark, index: Int)? {
    var index = text.find(leadByte, from: start)
    while index < text.count {
      if let mark = Mark(at: index, in: text) { return (mark, index) }
      index = text.find(leadByte, from: index + 1)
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
  static func removed(from text: Bytes) -> ByteBuffer {
    guard first(in: text, from: 0) != nil else { return ByteBuffer(text) }
    var output = ByteBuffer()
    var start = 0
    while let (mark, index) = first(in: text, from: start) {
      output.append(text.part(start..<index))
      if mark == .pipe { output.append(text: "|") }
      start = index + size
    }
    output.append(text.part(start...))
    return output
  }
}
