import MDBytes

/// A line that could open or close a code block.
struct Fence: Sendable {
  let marker: UInt8
  let length: Int
  let hasInfo: Bool
  let isMarkdown: Bool

  init?(_ text: ArraySlice<UInt8>) {
    guard let marker = text.first, marker == "`" || marker == "~" else { return nil }
    let info = text.drop { $0 == marker }
    self.marker = marker
    length = text.count - info.count
    guard length >= 3, marker == "~" || !info.contains(marker) else { return nil }
    let language = info.drop { $0.isSpaceOrTab }.prefix { !$0.isSpaceOrTab }.lazy.map { $0 | 0x20 }
    hasInfo = !language.isEmpty
    isMarkdown = language.elementsEqual("markdown".utf8) || language.elementsEqual("md".utf8)
  }
}
