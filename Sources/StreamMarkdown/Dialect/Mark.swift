import MDBytes

/// A character that a rule puts in the text to steer cmark, which takes it for a letter. None reaches the tree.
///
/// They are the Unicode noncharacters from U+FDD0, which are set aside for this. In the source they become U+FFFD.
enum Mark: UInt8 {
  /// Keeps the line that it starts from opening a block.
  case shield = 0x90
  /// A `|` that splits no cell.
  case pipe
  /// Stands between punctuation and a run of markers, so that the run can open or close.
  case glue
  /// Follows `[1]`.
  case citation
  /// Around an ``Atom``.
  case atomStart, atomEnd

  static let size = 3
  static let scalars: ClosedRange<UInt32> = 0xFDD0...0xFDD5

  var bytes: [UInt8] { [0xEF, 0xB7, rawValue] }

  init?<Text: RandomAccessCollection<UInt8>>(at index: Int, in text: Text) where Text.Index == Int {
    guard index + 2 < text.endIndex, text[index] == 0xEF, text[index + 1] == 0xB7 else { return nil }
    self.init(rawValue: text[index + 2])
  }

  @inline(__always) static func occurs<Text: RandomAccessCollection<UInt8>>(in text: Text) -> Bool
  where Text.Index == Int {
    let found = text.withContiguousStorageIfAvailable { text in
      var index = text.find(0xEF)
      while index < text.count, Mark(at: index, in: text) == nil { index = text.find(0xEF, from: index + 1) }
      return index < text.count
    }
    return found ?? text.indices.contains { Mark(at: $0, in: text) != nil }
  }

  /// The text as it was written.
  static func removed(from text: UnsafeBufferPointer<UInt8>) -> [UInt8] {
    var output: [UInt8] = []
    output.reserveCapacity(text.count)
    var index = 0
    while index < text.count {
      let mark = Mark(at: index, in: text)
      let end = mark == nil ? text.find(0xEF, from: index + 1) : index + size
      if mark == nil {
        output += UnsafeBufferPointer(rebasing: text[index..<end])
      } else if mark == .pipe {
        output.append("|")
      }
      index = end
    }
    return output
  }
}
