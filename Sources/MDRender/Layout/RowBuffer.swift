import MDBytes

/// Rows of output, with looks spelled as escape sequences. Each row starts and ends in the terminal's default state.
struct RowBuffer: Sendable {
  /// Each row ends in a newline.
  private var bytes = ByteBuffer()
  private var look = Look.plain
  private var link: String?

  /// Adds text that holds no control character.
  mutating func add(_ text: String, look: Look) {
    text.withBytes { add($0, look: look) }
  }

  mutating func add(_ text: Bytes, look: Look) {
    guard !text.isEmpty else { return }
    select(look, link: nil)
    bytes.append(text)
  }

  mutating func add(_ text: String, count: Int, look: Look) {
    guard count > 0 else { return }
    select(look, link: nil)
    bytes.append(text, count: count)
  }

  mutating func addSpaces(_ count: Int) {
    guard count > 0 else { return }
    select(.plain, link: nil)
    bytes.append(.space, count: count)
  }

  mutating func add(_ text: StyledText, range: Range<Int>) {
    var (start, index) = (range.lowerBound, text.indexOfSpan(at: range.lowerBound))
    while start < range.upperBound {
      let span = text.spans[index]
      let end = min(span.end, range.upperBound)
      if end > start { select(span.look, link: span.link) }
      text.bytes.withBytes { bytes.append($0.part(start..<end)) }
      (start, index) = (end, index + 1)
    }
  }

  mutating func add(code: Bytes, look: Look) {
    guard !code.isEmpty else { return }
    select(look, link: nil)
    Controls.append(code, in: .code, to: &bytes)
  }

  /// The rows are made of whole characters from strings, and so need no check.
  mutating func take() -> String {
    defer { bytes.removeAll() }
    return bytes.withBytes(String.init(bytes:))
  }

  mutating func reserveRoom(for count: Int) {
    bytes.append(atMost: count) { _ in 0 }
  }

  var contents: [UInt8] { bytes.withBytes(Array.init) }

  /// Gives up its room too, which a preview would copy.
  mutating func takeBytes() -> [UInt8] {
    defer { bytes = ByteBuffer() }
    return contents
  }

  mutating func endRow() {
    select(.plain, link: nil)
    bytes.append(.newline)
  }

  @inline(__always) private mutating func select(_ look: Look, link: String?) {
    if link != nil || self.link != nil { select(link: link) }
    guard look != self.look else { return }
    look.spell(after: self.look, into: &bytes)
    self.look = look
  }

  private mutating func select(link: String?) {
    guard link != self.link else { return }
    bytes.append("\u{1B}]8;;")
    for byte in (link ?? "").utf8 {
      if byte > .space, byte < 0x7F { bytes.append(byte) } else { bytes.append("%" + byte.hexadecimal) }
    }
    bytes.append("\u{1B}\\")
    self.link = link
  }
}
