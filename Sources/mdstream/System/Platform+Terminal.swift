#if canImport(Darwin)
  import Darwin
#elseif canImport(Musl)
  import Musl
#else
  import Glibc
#endif

extension Platform {
  enum InputMode {
    /// Typed keys do not show, so they cannot move the cursor.
    case muted
    /// A reply of the terminal's can be read as it comes.
    case unbuffered
    /// Every key is read as it is.
    case raw
  }

  /// The modes to go back to. Signal handlers read it.
  nonisolated(unsafe) private static var savedModes: (descriptor: Int32, modes: termios)?

  static func isTerminal(_ descriptor: Int32) -> Bool { isatty(descriptor) == 1 }

  static func screenSize(of descriptor: Int32) -> (columns: Int, rows: Int)? {
    var size = winsize()
    guard ioctl(descriptor, .init(TIOCGWINSZ), &size) == 0, size.ws_col > 0, size.ws_row > 0 else { return nil }
    return (Int(size.ws_col), Int(size.ws_row))
  }

  static func setScreenSize(of descriptor: Int32, to size: (columns: Int, rows: Int)) {
    var size = winsize(ws_row: UInt16(size.rows), ws_col: UInt16(size.columns), ws_xpixel: 0, ws_ypixel: 0)
    _ = ioctl(descriptor, .init(TIOCSWINSZ), &size)
  }

  /// A terminal that does not control this process has no job to put before it.
  static func isInForeground(of descriptor: Int32) -> Bool { [-1, getpgrp()].contains(tcgetpgrp(descriptor)) }

  static func openControllingTerminal() -> Int32? {
    let descriptor = open("/dev/tty", O_RDWR | O_CLOEXEC)
    return descriptor < 0 ? nil : descriptor
  }

  /// Does nothing while another mode is set.
  static func setInputMode(_ mode: InputMode, of descriptor: Int32) {
    var modes = termios()
    guard savedModes == nil, tcgetattr(descriptor, &modes) == 0 else { return }
    // Another program has the terminal in a mode of its own, and will restore that itself.
    if mode == .muted, modes.c_lflag & tcflag_t(ECHO) == 0 { return }
    savedModes = (descriptor, modes)
    modes.c_lflag &= ~tcflag_t(ECHO)
    if mode != .muted {
      modes.c_lflag &= ~tcflag_t(ICANON)
      withUnsafeMutableBytes(of: &modes.c_cc) { $0[Int(VMIN)] = 1 }
    }
    if mode == .raw {
      modes.c_lflag &= ~tcflag_t(ISIG | IEXTEN)
      modes.c_iflag &= ~tcflag_t(ICRNL | IXON)
    }
    apply(&modes, to: descriptor)
  }

  /// Only while an input mode is set, with which it is restored.
  static func setTurnsNewlines(_ isOn: Bool) {
    var modes = termios()
    guard let saved = savedModes, tcgetattr(saved.descriptor, &modes) == 0 else { return }
    modes.c_oflag = isOn ? saved.modes.c_oflag : saved.modes.c_oflag & ~tcflag_t(ONLCR)
    apply(&modes, to: saved.descriptor)
  }

  static func restoreInputMode() {
    guard var saved = savedModes.take() else { return }
    apply(&saved.modes, to: saved.descriptor)
  }

  private static func apply(_ modes: inout termios, to descriptor: Int32) {
    // On Ctrl-Z the shell may take the terminal first, and would stop us again for touching it.
    let earlier = signal(SIGTTOU, SIG_IGN)
    tcsetattr(descriptor, TCSANOW, &modes)
    signal(SIGTTOU, earlier)
  }
}
