import MDBytes

/// A buffer of HTML. Tags are literals, and everything else is escaped on its way in.
package struct Markup: Sendable {
  private static let keptRoom = 4096

  /// How many bytes have been taken.
  private(set) var offset = 0
  private var bytes = ByteBuffer()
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

  /// Takes the bytes.
  mutating func move(to output: inout ByteBuffer) {
    guard !bytes.isEmpty else { return }
    noteTaken()
    lend(to: &output)
  }

  /// Hands on the bytes, and goes on as if they had never been written.
  mutating func lend(to output: inout ByteBuffer) {
    bytes.withBytes { output.append($0) }
    // Each draft copies the buffer with all its room, so the room that a burst needed must not stay.
    if bytes.count > Self.keptRoom { bytes = ByteBuffer() } else { bytes.removeAll() }
  }

  package mutating func add(_ markup: StaticString) {
    bytes.append(text: markup)
  }

  package mutating func add(number: Int) {
    add(trusted: String(number))
  }

  package mutating func add(trusted markup: String) {
    bytes.append(markup)
  }

  package mutating func add(text: String) {
    add(text: text, in: .source)
  }

  /// Starts a line, unless one has just started.
  mutating func startLine() {
    if bytes.last ?? lastTaken != .newline { add("\n") }
  }

  mutating func add(text: String, in context: Controls.Context) {
    text.withBytes { add(text: $0, in: context) }
  }

  mutating func add(text: Bytes, in context: Controls.Context) {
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

  private mutating func noteTaken() {
    offset += bytes.count
    lastTaken = bytes.last ?? lastTaken
  }

  private mutating func addEscaping(_ text: Bytes) {
    var start = 0
    while true {
      let index = text.skipping(from: start) { !$0.isAny(of: "&<>\"") }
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
