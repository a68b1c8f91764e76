#if canImport(Darwin)
  import Darwin
#elseif canImport(Musl)
  import Musl
#else
  import Glibc
#endif

extension Platform {
  /// The two sides of a terminal that we make.
  struct PseudoTerminal {
    let controller: Int32
    let device: Int32
  }

  struct TerminalModes: Equatable {
    fileprivate let input: tcflag_t
    fileprivate let output: tcflag_t
    fileprivate let local: tcflag_t

    var isLineBuffered: Bool { local & tcflag_t(ICANON) != 0 }
    var hasSignalKeys: Bool { local & tcflag_t(ISIG) != 0 }
    /// Whether its program counts on a newline to return the cursor too.
    var turnsNewlines: Bool { output & tcflag_t(ONLCR) != 0 }
  }

  static func makePipe() throws(SystemError) -> (reading: Int32, writing: Int32) {
    var ends: [Int32] = [0, 0]
    guard pipe(&ends) == 0 else { throw SystemError() }
    for end in ends { _ = fcntl(end, F_SETFD, FD_CLOEXEC) }
    return (ends[0], ends[1])
  }

  /// What a program writes to it comes out byte for byte. Our own terminal turns its newlines.
  static func makeTerminal() throws(SystemError) -> PseudoTerminal {
    var controller: Int32 = 0
    var device: Int32 = 0
    guard openpty(&controller, &device, nil, nil, nil) == 0 else { throw SystemError() }
    var modes = termios()
    tcgetattr(isTerminal(STDIN_FILENO) ? STDIN_FILENO : device, &modes)
    modes.c_oflag &= ~tcflag_t(OPOST)
    tcsetattr(device, TCSANOW, &modes)
    for end in [controller, device] { _ = fcntl(end, F_SETFD, FD_CLOEXEC) }
    _ = fcntl(controller, F_SETFL, O_NONBLOCK)
    return PseudoTerminal(controller: controller, device: device)
  }

  static func path(ofTerminal descriptor: Int32) -> String? { ttyname(descriptor).map { String(cString: $0) } }

  static func modes(of terminal: PseudoTerminal) -> TerminalModes {
    var modes = termios()
    tcgetattr(terminal.device, &modes)
    return TerminalModes(input: modes.c_iflag, output: modes.c_oflag, local: modes.c_lflag)
  }

  /// Does what the terminal would for Ctrl-C or Ctrl-backslash, but for the echo.
  static func interrupt(_ terminal: PseudoTerminal, quitting: Bool) {
    let group = tcgetpgrp(terminal.controller)
    if group > 0 { kill(-group, quitting ? SIGQUIT : SIGINT) }
  }

  /// Whether a program is blocked in reading it. On Linux, a second reader that may not block is then turned away.
  static func hasReader(_ terminal: PseudoTerminal) -> Bool {
    guard let path = path(ofTerminal: terminal.device) else { return false }
    let probe = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC)
    defer { close(probe) }
    var byte: UInt8 = 0
    return read(probe, &byte, 0) < 0 && errno == EAGAIN
  }

  static func isInstalled(_ program: String) -> Bool {
    let folders = program.contains("/") ? [""] : (environment("PATH") ?? "").split(separator: ":").map { $0 + "/" }
    return folders.contains { access(String($0) + program, X_OK) == 0 }
  }

  static func setDefault(_ value: String, ofVariable name: String) { setenv(name, value, 0) }

  /// - Parameters:
  ///   - files: What it gets as each of its standard files, in place of ours.
  ///   - terminal: If given, it leads a session of its own on this.
  static func start(_ arguments: [String], files: [Int32: Int32], on terminal: PseudoTerminal? = nil)
    throws(SystemError) -> pid_t
  {
    #if canImport(Darwin)
      var actions: posix_spawn_file_actions_t?
      var attributes: posix_spawnattr_t?
      let newSession: Int32 = 0x400
    #else
      var actions = posix_spawn_file_actions_t()
      var attributes = posix_spawnattr_t()
      let newSession: Int32 = 0x80
    #endif
    posix_spawn_file_actions_init(&actions)
    posix_spawnattr_init(&attributes)
    let words = arguments.map { strdup($0) } + [nil]
    defer {
      posix_spawn_file_actions_destroy(&actions)
      posix_spawnattr_destroy(&attributes)
      for word in words { free(word) }
    }
    var restored = sigset_t()
    sigemptyset(&restored)
    sigaddset(&restored, SIGPIPE)
    posix_spawnattr_setsigdefault(&attributes, &restored)
    posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETSIGDEF | (terminal == nil ? 0 : newSession)))
    if let path = terminal.flatMap({ path(ofTerminal: $0.device) }) {
      // A new session is controlled by the first terminal that it opens.
      posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, path, O_RDWR, 0)
    }
    for (number, descriptor) in files { posix_spawn_file_actions_adddup2(&actions, descriptor, number) }
    var process = pid_t()
    let code = posix_spawnp(&process, arguments[0], &actions, &attributes, words, environ)
    guard code == 0 else { throw SystemError(code: code) }
    return process
  }

  /// Nil while it runs.
  static func status(of process: pid_t, waiting: Bool) -> ExitStatus? {
    var status: Int32 = 0
    guard waitpid(process, &status, waiting ? 0 : WNOHANG) == process else { return nil }
    return status & 0x7F == 0 ? ExitStatus(code: status >> 8 & 0xFF) : .signal(status & 0x7F)
  }

  static func send(_ number: Int32, toGroup leader: pid_t) { kill(-leader, number) }

  /// Its group has no shell, so the gentler signal of Ctrl-Z would not stop it.
  static func setStopped(_ isStopped: Bool, group leader: pid_t) { kill(-leader, isStopped ? SIGSTOP : SIGCONT) }
}

extension Platform.SystemError {
  var isMissing: Bool { code == ENOENT }
}
