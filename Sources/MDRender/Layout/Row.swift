import MDBytes

/// One row of output, with its margins. Its looks become escape sequences only on the way out.
struct Row: Sendable {
  var text: StyledText
  // These two take one plain word each, so that a row stays small enough to be moved in registers.
  private var bound: Int
  private var background: Look

  init(text: StyledText = StyledText(), widthBound: Int? = nil, shade: Color? = nil) {
    self.text = text
    bound = widthBound ?? .max
    background = shade.map { Look($0) } ?? .plain
  }

  /// No less than its columns, where layout knows them. Code is not measured, since it is not wrapped.
  var widthBound: Int? {
    get { bound == .max ? nil : bound }
    set { bound = newValue ?? .max }
  }

  /// The background of the whole row.
  var shade: Color? {
    get { background.color }
    set { background.color = newValue }
  }

  func looksLike(_ other: Row) -> Bool { text == other.text && background == other.background }

  func spell(from start: Int = 0, into output: inout ByteBuffer) {
    guard let shade else { return text.spell(start..<text.count, into: &output) }
    spell(from: start, over: shade, into: &output)
  }

  /// The terminal fills the row as it erases it, so that no padding is copied with the text.
  @inline(never) private func spell(from start: Int, over shade: Color, into output: inout ByteBuffer) {
    var look = Look.plain
    shade.spellAsBackground(into: &output)
    if start == 0 { output.append(text: "\u{1B}[K") }
    text.forEachSpan(in: start..<text.count) { bytes, span in
      if look != .plain { shade.spellAsBackground(into: &output) }
      if span.look != .plain { span.look.spell(after: .plain, into: &output) }
      output.append(bytes)
      look = span.look
    }
    output.append(text: "\u{1B}[0m")
  }
}

extension StyledText {
  /// Writes a part with escape sequences. That starts and ends in the terminal's default state.
  func spell(_ range: Range<Int>, into output: inout ByteBuffer) {
    var look = Look.plain
    var link: Link?
    forEachSpan(in: range) { bytes, span in
      if span.link != link { Self.spell(link: span.link?.wrappedValue, isSplit: span.isSplit, into: &output) }
      if span.look != look { span.look.spell(after: look, into: &output) }
      output.append(bytes)
      look = span.look
      link = span.link
    }
    if link != nil { Self.spell(link: nil, isSplit: false, into: &output) }
    if look != .plain { Look.plain.spell(after: look, into: &output) }
  }

  private static func spell(link: String?, isSplit: Bool, into output: inout ByteBuffer) {
    // A terminal takes the pieces for one link if they have the same address and id.
    output.append(text: isSplit ? "\u{1B}]8;id=wrapped;" : "\u{1B}]8;;")
    for byte in (link ?? "").utf8 {
      if byte > .space, byte < 0x7F { output.append(byte) } else { output.append("%" + byte.hexadecimal) }
    }
    output.append(text: "\u{1B}\\")
  }
}
