import MDBytes

/// What may follow the text of a leaf.
enum Ending {
  /// Nothing. The text is read as it is.
  case whole
  /// Nothing, since the stream was cut off. Open spans keep their styles, and what was waiting is shown as written.
  case interrupted
  /// Another line. Nothing waits past its own line, but emphasis stays open.
  case afterLine
  /// More of the line, after a space.
  case afterSpace
  /// More of the last word, so that even a marker may grow.
  case inWord

  init(ofUnfinished line: some BidirectionalCollection<UInt8>) {
    self = line.last?.isSpaceOrTab == true ? .afterSpace : .inWord
  }

  var isStreaming: Bool { self != .whole && self != .interrupted }
  var isLineOpen: Bool { self == .afterSpace || self == .inWord }
}
