import MDBytes

/// A buffer of HTML. Tags are literals, and everything else is escaped on its way in.
package struct Markup: Sendable {
  /// How many bytes have been taken.
  private(set) var offset = 0
  private var bytes = ByteBuffer()
  /// How many of `bytes` are not its own, while it writes into a caller's.
  private var foreignCount = 0
  /// The last of the bytes that have been taken.
  private var lastTaken = UInt8.newline
  private let showsControls: Bool

  package init(showsControls: Bool = true) {
    self.showsControls = showsControls
  }

  package mutating func takeString() -> String {
    noteTaken()
    return bytes.takeString()
  }

  /// How many bytes have been written, with those that have been taken.
  var end: Int { offset + bytes.count - foreignCount }

  /// Makes all that is added go to the end of `output`. Its own bytes must have been taken.
  mutating func start(writingInto output: inout ByteBuffer) {
    swap(&bytes, &output)
    foreignCount = bytes.count
  }

  /// Gives `output` back. What it has gained counts as taken.
  mutating func stop(writingInto output: inout ByteBuffer) {
    noteTaken()
    foreignCount = 0
    swap(&bytes, &output)
  }

  /// Takes the bytes.
  mutating func move(to output: inout ByteBuffer) {
    guard !bytes.isEmpty else { return }
    noteTaken()
    lend(to: &output)
  }

  /// Hands on the bytes, and goes on as if they had never been written.
  mutating func lend(to output: inout ByteBuffer) {
    output.append(bytes)
    bytes.removeAll()
  }

  /// Goes back to an earlier ``end``, even if what follows that has been taken.
  mutating func rewind(to end: Int) {
    bytes.removeAll(from: end - offset)
    offset = min(offset, end)
  }

  @inline(__always) package mutating func add(_ markup: StaticString) {
    bytes.append(text: markup)
  }

  package mutating func add(trusted markup: String) {
    bytes.append(markup)
  }

  mutating func add(trusted markup: Bytes) {
    bytes.append(markup)
  }

  package mutating func add(text: String) {
    add(text: text, in: .source)
  }

  @inline(__always) package mutating func add(_ opening: StaticString, text: String, _ closing: StaticString) {
    add(opening)
    add(text: text)
    add(closing)
  }

  /// Starts a line, unless one has just started.
  mutating func startLine() {
    if lastByte != .newline { bytes.append(.newline) }
  }

  mutating func add(text: String, in context: Controls.Context) {
    text.withBytes { add(text: $0, in: context) }
  }

  mutating func add(text: Bytes, in context: Controls.Context) {
    guard Self.indexOfSpecial(in: text, from: 0, withControls: true) < text.count else { return bytes.append(text) }
    guard showsControls, !Controls.areAbsent(from: text) else { return addEscaping(text) }
    var shown = ByteBuffer()
    Controls.append(text, in: context, to: &shown)
    shown.withBytes { addEscaping($0) }
  }

  /// Escapes as cmark does.
  package mutating func add(address: String) {
    for byte in address.utf8 {
      if byte == "&" || byte == "'" {
        bytes.append(text: Self.entity(for: byte))
      } else if byte.isAlphanumeric || byte.isAny(of: "-_.+!*(),%#@?=;:/$~") {
        bytes.append(byte)
      } else {
        bytes.append("%" + byte.hexadecimal)
      }
    }
  }

  private var lastByte: UInt8 { bytes.count > foreignCount ? bytes.last ?? lastTaken : lastTaken }

  private mutating func noteTaken() {
    lastTaken = lastByte
    offset = end
  }

  @inline(__always) private static func indexOfSpecial(in text: Bytes, from start: Int, withControls: Bool) -> Int {
    text.find(from: start) { lanes in
      let escaped =
        lanes.are(UInt8(ascii: "&")) .| lanes.are(UInt8(ascii: "\"")) .| lanes.are(UInt8(ascii: "<"))
        .| lanes.are(UInt8(ascii: ">"))
      return withControls ? escaped .| Controls.mayBe(lanes) : escaped
    } orByByte: { byte in
      let isBracket = byte == "<" || byte == ">"
      let isEscaped = byte == "&" || byte == "\"" || isBracket
      return isEscaped || (withControls && Controls.mayBe(byte))
    }
  }

  private mutating func addEscaping(_ text: Bytes) {
    var start = 0
    while true {
      let index = Self.indexOfSpecial(in: text, from: start, withControls: false)
      bytes.append(text.part(start..<index))
      guard index < text.count else { return }
      bytes.append(text: Self.entity(for: text[index]))
      start = index + 1
    }
  }

  private static func entity(for byte: UInt8) -> StaticString {
    switch byte {
    case "&": "&amp;"
    case "<": "&lt;"
    case ">": "&gt;"
    case "'": "&#x27;"
    default: "&quot;"
    }
  }
}
