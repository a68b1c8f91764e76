import MDBytes

/// Replaces the characters that would act on a terminal, or hide what code does, with symbols that show them.
package enum Controls {
  package enum Context {
    /// Tabs and line ends are white space.
    case prose
    /// Tabs and line ends are kept, and direction overrides are shown too.
    case code
    /// A code span or an address: white space as in prose, direction overrides as in code.
    case inlineCode
    /// Tabs and line ends are kept.
    case source
  }

  @inline(__always) static func append(_ text: Bytes, in context: Context, to output: inout ByteBuffer) {
    if areAbsent(from: text) { output.append(text) } else { appendShowing(text, in: context, to: &output) }
  }

  private static func appendShowing(_ text: Bytes, in context: Context, to output: inout ByteBuffer) {
    var start = 0
    while true {
      let index = indexOfPossibleControl(in: text, from: start)
      output.append(text.part(start..<index))
      guard index < text.count else { return }
      let (scalar, end) = text.scalar(at: index)
      if let symbol = symbol(for: scalar, in: context) {
        output.append(symbol)
      } else {
        output.append(text.part(index..<end))
      }
      start = end
    }
  }

  package static func shown(in text: String, context: Context) -> String {
    text.withBytes { areAbsent(from: $0) ? nil : shown(in: $0, context: context) } ?? text
  }

  package static func shown(in text: Bytes, context: Context) -> String {
    guard !areAbsent(from: text) else { return String(valid: text) }
    var output = ByteBuffer()
    appendShowing(text, in: context, to: &output)
    return output.takeString()
  }

  /// False may also mean that the text has to be looked at more closely.
  @inline(__always) static func areAbsent(from text: Bytes) -> Bool {
    indexOfPossibleControl(in: text, from: 0) == text.count
  }

  /// C1 controls start with C2, and direction overrides with E2.
  @inline(__always) static func mayBe(_ byte: UInt8) -> Bool {
    guard byte >= 0x7F else { return byte < .space }
    return byte == 0x7F || byte == 0xC2 || byte == 0xE2
  }

  @inline(__always) static func mayBe(_ lanes: Lanes) -> Lanes.Mask {
    lanes.are(below: .space) .| lanes.are(0x7F) .| lanes.are(0xC2) .| lanes.are(0xE2)
  }

  @inline(__always) private static func indexOfPossibleControl(in text: Bytes, from start: Int) -> Int {
    text.find(from: start, byLanes: mayBe, orByByte: mayBe)
  }

  static func symbol(for scalar: UInt32, in context: Context) -> String? {
    switch scalar {
    case 0x09, 0x0A: context == .code || context == .source ? nil : " "
    case ..<0x20: Unicode.Scalar(0x2400 + scalar).map(String.init)
    case 0x7F: "\u{2421}"
    case 0x80...0x9F: name(of: scalar)
    case 0x202A...0x202E, 0x2066...0x2069: context == .code || context == .inlineCode ? name(of: scalar) : nil
    default: nil
    }
  }

  private static func name(of scalar: UInt32) -> String {
    "<U+\(UInt8(scalar >> 8).hexadecimal)\(UInt8(scalar & 0xFF).hexadecimal)>"
  }
}

extension String {
  /// The text on one line, with each control character shown as a symbol, so that it is safe to print on a terminal.
  public var withVisibleControls: String { Controls.shown(in: self, context: .inlineCode) }

  /// The same, but with its newlines and tabs.
  package var withControlsShownByLine: String { Controls.shown(in: self, context: .code) }
}
