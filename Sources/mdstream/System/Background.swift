import MDPlayback

/// Finds out whether the terminal is dark.
enum Background {
  private static let patience = Duration.seconds(1)

  /// Nil if neither the terminal nor the environment says.
  static var isDark: Bool? {
    if let lightness = askedLightness() { return lightness < 0.5 }
    let index = Platform.environment("COLORFGBG")?.split(separator: ";").last.flatMap { Int($0) }
    return index.map { $0 != 7 && $0 < 9 }
  }

  private static func askedLightness() -> Double? {
    guard File.standardOutput.isTerminal, !Terminal.capabilities.isDumb, let terminal = File.controllingTerminal(),
      Platform.isInForeground(of: terminal.descriptor)
    else { return nil }
    Platform.setInputMode(.unbuffered, of: terminal.descriptor)
    defer { Platform.restoreInputMode() }
    func waits(_ timeout: Duration) -> Bool {
      !Platform.wait(for: [terminal.descriptor], timeout: timeout).ready.isEmpty
    }
    // Keys that were typed ahead belong to the shell.
    guard !waits(.zero) else { return nil }
    // Every terminal answers the second question, so there is no wait for one that ignores the first.
    try? terminal.write("\u{1B}]11;?\u{1B}\\\u{1B}[c")
    var reply = ""
    var buffer = [UInt8](repeating: 0, count: 256)
    while !(reply.contains("[") && reply.hasSuffix("c")), reply.count < buffer.count, waits(patience) {
      guard let count = try? terminal.read(into: &buffer), count > 0 else { break }
      reply += String(decoding: buffer[..<count], as: UTF8.self)
    }
    return lightness(in: reply)
  }

  /// The reply holds `rgb:RRRR/GGGG/BBBB`, with one to four digits each.
  private static func lightness(in reply: String) -> Double? {
    let channels = reply.drop { $0 != ":" }.dropFirst().prefix { $0.isHexDigit || $0 == "/" }.split(separator: "/")
    let levels = channels.compactMap { digits in
      UInt16(digits, radix: 16).map { Double($0) / Double(1 << (4 * min(4, digits.count)) - 1) }
    }
    return levels.count < 3 ? nil : 0.30 * levels[0] + 0.59 * levels[1] + 0.11 * levels[2]
  }
}
