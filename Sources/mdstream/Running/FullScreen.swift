/// Follows a program into the alternate screen and out of it, as when a chat starts an editor.
///
/// A model can write the same sequence, but cannot change the terminal's modes. So the sequence counts only if no text
/// has come since those changed.
struct FullScreen {
  private static let modes = ["1049", "1047", "47"]

  private(set) var isOn = false
  /// The terminal's modes when there was last a prompt or text.
  private var modesOfText: Platform.TerminalModes?
  /// The end of what has been passed on, in which the closing sequence may have begun.
  private var tail: [UInt8] = []

  /// Whether these bytes ask for the alternate screen before they show anything.
  static func isAsked(by bytes: [UInt8]) -> Bool {
    guard let end = end(ofSwitch: "h", in: bytes) else { return false }
    return !EscapeFilter.showsText(bytes[..<end])
  }

  mutating func noteText(of child: Child) {
    modesOfText = Platform.modes(of: child.terminal)
  }

  /// Returns whether it has started.
  mutating func start(if bytes: [UInt8], of child: Child) -> Bool {
    let modes = Platform.modes(of: child.terminal)
    isOn = child.takesKeys && !modes.isLineBuffered && modes != modesOfText && Self.isAsked(by: bytes)
    return isOn
  }

  /// Returns how many of these bytes belong to the alternate screen.
  mutating func follow(_ bytes: [UInt8]) -> Int {
    let earlierCount = tail.count
    let end = Self.end(ofSwitch: "l", in: tail + bytes)
    isOn = end == nil
    tail = isOn ? Array((tail + bytes).suffix(8)) : []
    return end.map { $0 - earlierCount } ?? bytes.count
  }

  private static func end(ofSwitch final: String, in bytes: [UInt8]) -> Int? {
    modes.compactMap { bytes.firstRange(of: Array("\u{1B}[?\($0)\(final)".utf8))?.upperBound }.min()
  }
}
