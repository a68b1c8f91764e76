import MDBytes

/// Finds the `[labels]` that may be references. cmark decides which of them are.
enum LinkLabel {
  /// cmark refuses longer labels.
  private static let lengthLimit = 1000

  /// Where the label that opens at `open` stops: at a bracket, at the limit or at the end of the text.
  static func end<Text: RandomAccessCollection<UInt8>>(openedAt open: Int, in text: Text) -> Int
  where Text.Index == Int {
    var index = open + 1
    while index < text.endIndex, index - open <= lengthLimit + 1, text[index] != "[", text[index] != "]" {
      index += text[index] == "\\" ? 2 : 1
    }
    return min(index, text.endIndex)
  }

  /// Whether a paragraph starts with `[label]:`, or with a label that is still open.
  static func mayOpenDefinition<Text: RandomAccessCollection<UInt8>>(_ text: Text) -> Bool where Text.Index == Int {
    guard text.has("[", at: text.startIndex) else { return false }
    let end = end(openedAt: text.startIndex, in: text)
    return end == text.endIndex || text.has("]:", at: end)
  }

  /// The keys of the labels in `text` that may be references, each once.
  static func keys(in text: [UInt8]) -> [String] {
    var keys: [String] = []
    var seen: Set<String> = []
    var index = 0
    while index < text.count {
      guard text[index] == "[" else {
        index += text[index] == "\\" ? 2 : 1
        continue
      }
      let close = end(openedAt: index, in: text)
      if text.has("]", at: close), !isInlineLink(index...close, in: text) {
        let key = key(of: text[index + 1..<close])
        if !key.isEmpty, seen.insert(key).inserted { keys.append(key) }
      }
      index = close
    }
    return keys
  }

  /// Whether the label is surely the text of `[label](address)`, which no definition can change.
  private static func isInlineLink(_ label: ClosedRange<Int>, in text: [UInt8]) -> Bool {
    guard text.has("](", at: label.upperBound), !text.has("]", at: label.lowerBound - 1) else { return false }
    return text.has(")", at: text.skipping(from: label.upperBound + 2) { $0 > .space && !$0.isAny(of: "()<\\") })
  }

  /// Labels that cmark matches share a key. So do a few that it tells apart, which only costs a parse.
  static func key(of label: ArraySlice<UInt8>) -> String {
    let visible = label.filter { $0 > .space }
    guard visible.allSatisfy({ $0 < 0x80 }) else { return String(bytes: visible).lowercased().uppercased() }
    return String(bytes: visible.map { $0.isLetter ? $0 & ~0x20 : $0 })
  }

  /// The text, written so that it cannot end the label that it stands in.
  static func escaped(_ text: some Sequence<UInt8>) -> [UInt8] {
    text.flatMap { $0.isAny(of: "[]\\") ? [UInt8(ascii: "\\"), $0] : [$0] }
  }
}
