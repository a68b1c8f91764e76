enum Clipboard {
  /// Each with the variable that shows its desktop to be there.
  private static let programs: [(variable: String?, command: [String])] = [
    ("WAYLAND_DISPLAY", ["wl-copy"]), ("DISPLAY", ["xclip", "-selection", "clipboard"]),
    ("DISPLAY", ["xsel", "--input", "--clipboard"]), (nil, ["pbcopy"]), ("WSL_DISTRO_NAME", ["clip.exe"]),
  ]

  /// Uses the desktop's own program, or else asks the terminal by OSC 52, which also works over ssh.
  static func copy(_ text: String) throws(CommandError) {
    let isRemote = Platform.environment("SSH_TTY") ?? Platform.environment("SSH_CONNECTION") != nil
    for (variable, command) in programs where !isRemote && variable.map({ Platform.environment($0) != nil }) ?? true {
      guard Platform.isInstalled(command[0]) else { continue }
      // Some stay to serve the selection, and must not hold our output open.
      let program = try Subprocess(command, output: try File("/dev/null", forWriting: true))
      try? program.input?.write(text)
      if program.finish() == .success { return }
    }
    guard let terminal = [File.standardOutput, .standardError].first(where: \.isTerminal) ?? File.controllingTerminal()
    else { throw CommandError("cannot copy: there is no terminal, and no wl-copy, xclip, xsel or pbcopy") }
    try terminal.write("\u{1B}]52;c;\(base64(Array(text.utf8)))\u{7}")
  }

  private static func base64(_ bytes: [UInt8]) -> String {
    let digits = Array("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/")
    var text = ""
    for start in stride(from: 0, to: bytes.count, by: 3) {
      let group = bytes[start...].prefix(3)
      let bits = group.reduce(0) { $0 << 8 | Int($1) } << (8 * (3 - group.count))
      for place in 0..<4 { text.append(place <= group.count ? digits[bits >> (18 - 6 * place) & 63] : "=") }
    }
    return text
  }
}
