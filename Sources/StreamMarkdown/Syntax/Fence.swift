import MDBytes

/// A line that could open or close a code block.
struct Fence: Sendable {
  let marker: UInt8
  let length: Int
  let hasInfo: Bool
  /// The language, if a rule cares about it.
  let label: Label?

  enum Label { case markdown, python }

  /// Spares the lines that start with no marker a slice.
  @inline(__always) init?(in line: [UInt8], at start: Int) {
    guard start < line.count, line[start].isAny(of: "`~") else { return nil }
    self.init(line[start...])
  }

  init?(_ text: ArraySlice<UInt8>) {
    guard let marker = text.first, marker == "`" || marker == "~" else { return nil }
    let info = text.drop { $0 == marker }
    self.marker = marker
    length = text.count - info.count
    guard length >= 3, marker == "~" || !info.contains(marker) else { return nil }
    let language = info.drop { $0.isSpaceOrTab }.prefix { !$0.isSpaceOrTab }
    hasInfo = !language.isEmpty
    switch hasInfo ? language.withUnsafeBufferPointer(LanguageName.usual) : nil {
    case "markdown": label = .markdown
    case "python": label = .python
    default: label = nil
    }
  }

  /// Whether `other` has its marker and is long enough to close it.
  func matches(_ other: Fence) -> Bool { other.marker == marker && other.length >= length }

  func isClosed(by text: ArraySlice<UInt8>) -> Bool {
    Fence(text).map { matches($0) && !$0.hasInfo } ?? false
  }
}
