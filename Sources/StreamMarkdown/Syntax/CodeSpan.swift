import MDBytes

enum CodeSpan {
  /// Where the span whose backticks start at `start` ends, or nil if nothing closes it.
  static func end(openedAt start: Int, in text: [UInt8]) -> Int? {
    let contentStart = text.skipping(from: start) { $0 == "`" }
    var index = contentStart
    while index < text.count {
      let run = text.skipping(from: index) { $0 != "`" }
      index = text.skipping(from: run) { $0 == "`" }
      if index - run == contentStart - start { return index }
    }
    return nil
  }
}
