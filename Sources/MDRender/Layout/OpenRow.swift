/// The last row of a frame, if more text may join it.
enum OpenRow {
  /// It shows so many bytes of the text that a paragraph holds, and has so many columns left.
  case prose(count: Int, room: Int)
  /// It shows so many bytes of a line of code.
  case code(count: Int)
}
