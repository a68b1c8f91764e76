import MDBytes

/// A buffer of HTML. Tags are literals, and everything else is escaped on its way in.
package struct Markup: Sendable {
  package var bytes: [UInt8] = []
  private var isAtLineStart = true
  private let showsControls: Bool

  package init(showsControls: Bool = true) {
    self.showsControls = showsControls
  }

  package mutating func add(_ markup: StaticString) {
    bytes.append(text: markup)
    isAtLineStart = bytes.last == .newline
  }

  package mutating func add(number: Int) {
    add(trusted: String(number))
  }

  package mutating func add(trusted markup: String) {
    guard !markup.isEmpty else { return }
    bytes += markup.utf8
    isAtLineStart = bytes.last == .newline
  }

  package mutating func add(text: String) {
    add(text: text, in: .source)
  }

  /// Starts a line, unless one has just started.
  mutating func startLine() {
    if !isAtLineStart { add("\n") }
  }

  mutating func add(text: String, in context: Controls.Context) {
    guard !text.isEmpty else { return }
    (showsControls ? Controls.shown(in: text, context: context) : text).withBytes { text in
      var start = 0
      while true {
        let index = text.skipping(from: start) { $0 != "&" && $0 != "<" && $0 != ">" && $0 != "\"" }
        bytes += text.part(start..<index)
        guard index < text.count else { return }
        bytes.append(text: Self.entity(for: text[index]))
        start = index + 1
      }
    }
    isAtLineStart = bytes.last == .newline
  }

  /// Escapes as cmark does.
  package mutating func add(address: String) {
    for byte in address.utf8 {
      if byte == "&" || byte == "'" {
        bytes.append(text: Self.entity(for: byte))
      } else if byte.isAlphanumeric || byte.isAny(of: "-_.+!*(),%#@?=;:/$~") {
        bytes.append(byte)
      } else {
        bytes += "%\(byte.hexadecimal)".utf8
      }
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
