#if canImport(Darwin)
  import Darwin
#elseif canImport(Musl)
  import Musl
#else
  import Glibc
#endif

/// Every call into the C library, as thin wrappers.
enum Platform {
  struct SystemError: Error {
    let code = errno
    var reason: String { String(cString: strerror(code)) }
    var isBrokenPipe: Bool { code == EPIPE }
  }

  struct FileFacts {
    let identity: [Int]
    let isRegular: Bool
    let isDirectory: Bool
  }

  enum Signal: Equatable {
    case end(Int32)
    case suspend, resume, resize
  }

  /// How long an orderly end may take after a signal, should a reader have stalled.
  private static let secondsToEnd: UInt32 = 3
  // Signal handlers can reach only globals.
  nonisolated(unsafe) private static var signalPipe: Int32 = -1
  nonisolated(unsafe) private static var endingSignal: Int32 = 0
  nonisolated(unsafe) private static var isEchoMuted = false

  static func exit(with status: ExitStatus) -> Never { _exit(status.code) }

  static func environment(_ name: String) -> String? {
    getenv(name).flatMap { $0.pointee == 0 ? nil : String(cString: $0) }
  }

  // MARK: Files

  static func openFile(_ path: String, forWriting: Bool) throws(SystemError) -> Int32 {
    let descriptor = open(path, O_CLOEXEC | (forWriting ? O_WRONLY | O_CREAT | O_TRUNC : O_RDONLY), 0o666)
    guard descriptor >= 0 else { throw SystemError() }
    return descriptor
  }

  static func closeFile(_ descriptor: Int32) { close(descriptor) }

  static func facts(ofFile descriptor: Int32) -> FileFacts? { facts { fstat(descriptor, &$0) } }
  static func facts(atPath path: String) -> FileFacts? { facts { stat(path, &$0) } }

  private static func facts(_ call: (inout stat) -> Int32) -> FileFacts? {
    var status = stat()
    guard call(&status) == 0 else { return nil }
    return FileFacts(
      identity: [Int(truncatingIfNeeded: status.st_dev), Int(truncatingIfNeeded: status.st_ino)],
      isRegular: status.st_mode & S_IFMT == S_IFREG, isDirectory: status.st_mode & S_IFMT == S_IFDIR)
  }

  static func names(inDirectory path: String) throws(SystemError) -> [String] {
    guard let directory = opendir(path) else { throw SystemError() }
    defer { closedir(directory) }
    var names: [String] = []
    while let entry = readdir(directory) {
      // An entry is only as long as its name, so the name is read in place.
      let offset = MemoryLayout<dirent>.offset(of: \.d_name) ?? 0
      names.append(String(cString: (UnsafeRawPointer(entry) + offset).assumingMemoryBound(to: CChar.self)))
    }
    return names
  }

  /// Readers see the old content or the new, never a part.
  static func replaceFile(at path: String, with bytes: [UInt8]) throws(SystemError) {
    let temporary = "\(path).\(getpid()).tmp"
    let descriptor = try openFile(temporary, forWriting: true)
    defer {
      close(descriptor)
      unlink(temporary)
    }
    try writeAll(bytes, to: descriptor)
    guard fsync(descriptor) == 0, rename(temporary, path) == 0 else { throw SystemError() }
  }

  /// Returns how many bytes were read, or nil if none are ready.
  static func readSome(from descriptor: Int32, into buffer: inout [UInt8]) throws(SystemError) -> Int? {
    let count = read(descriptor, &buffer, buffer.count)
    guard count >= 0 || errno == EINTR || errno == EAGAIN else { throw SystemError() }
    return count < 0 ? nil : count
  }

  /// Runs `body`, and then moves the file back to where it was. If it cannot be moved, `body` does not run.
  static func keepingOffset(of descriptor: Int32, _ body: () -> Void) {
    let offset = lseek(descriptor, 0, SEEK_CUR)
    guard offset >= 0 else { return }
    body()
    lseek(descriptor, offset, SEEK_SET)
  }

  static func writeAll(_ bytes: [UInt8], to descriptor: Int32) throws(SystemError) {
    var rest = bytes[...]
    while !rest.isEmpty {
      let count = rest.withUnsafeBytes { write(descriptor, $0.baseAddress, $0.count) }
      guard count >= 0 || errno == EINTR || errno == EAGAIN else { throw SystemError() }
      var request = pollfd(fd: descriptor, events: Int16(POLLOUT), revents: 0)
      if count < 0 { poll(&request, 1, -1) } else { rest = rest.dropFirst(count) }
    }
  }

  /// Sleeps until one of `inputs` can be read, the reader of standard output has gone, or the time is up.
  static func wait(for inputs: [Int32], timeout: Duration?) -> (ready: [Int32], isOutputClosed: Bool) {
    let milliseconds = timeout.map { Int32(min(60_000, max(0, ($0 / .milliseconds(1)).rounded(.up)))) }
    // On Apple's systems, `poll` returns at once for `/dev/tty`. A terminal that goes away sends a signal.
    guard !inputs.contains(where: isTerminal) else {
      return (readable(among: inputs, milliseconds: milliseconds), false)
    }
    var requests = inputs.map { pollfd(fd: $0, events: Int16(POLLIN), revents: 0) }
    requests.append(pollfd(fd: isTerminal(STDOUT_FILENO) ? -1 : STDOUT_FILENO, events: 0, revents: 0))
    poll(&requests, nfds_t(requests.count), milliseconds ?? -1)
    let isClosed = requests.removeLast().revents & Int16(POLLERR | POLLHUP) != 0
    return (requests.filter { $0.revents != 0 }.map(\.fd), isClosed)
  }

  private static func readable(among inputs: [Int32], milliseconds: Int32?) -> [Int32] {
    var set = fd_set()
    // `FD_SET` is a macro, and each C library names the field differently.
    withUnsafeMutableBytes(of: &set) { bits in
      for input in inputs { bits[Int(input / 8)] |= 1 << UInt8(input % 8) }
    }
    let wait = milliseconds ?? 60_000
    var time = timeval(tv_sec: .init(wait / 1000), tv_usec: .init(wait % 1000 * 1000))
    guard select((inputs.max() ?? 0) + 1, &set, nil, nil, &time) > 0 else { return [] }
    return withUnsafeBytes(of: set) { bits in inputs.filter { bits[Int($0 / 8)] & 1 << UInt8($0 % 8) != 0 } }
  }

  // MARK: The terminal on standard output

  static func isTerminal(_ descriptor: Int32) -> Bool { isatty(descriptor) == 1 }

  static var screenSize: (columns: Int, rows: Int)? {
    var size = winsize()
    guard ioctl(STDOUT_FILENO, .init(TIOCGWINSZ), &size) == 0, size.ws_col > 0, size.ws_row > 0 else { return nil }
    return (Int(size.ws_col), Int(size.ws_row))
  }

  /// A terminal that does not control this process has no job to put before it.
  static var isInForeground: Bool { [-1, getpgrp()].contains(tcgetpgrp(STDOUT_FILENO)) }

  /// Turns echo off if it is on, or back on if this turned it off.
  static func muteEcho(_ mutes: Bool) {
    var modes = termios()
    guard mutes != isEchoMuted, tcgetattr(STDOUT_FILENO, &modes) == 0 else { return }
    if mutes, modes.c_lflag & tcflag_t(ECHO) == 0 { return }
    modes.c_lflag = mutes ? modes.c_lflag & ~tcflag_t(ECHO) : modes.c_lflag | tcflag_t(ECHO)
    // On Ctrl-Z the shell may take the terminal first, and would stop us again for touching it.
    let earlier = signal(SIGTTOU, SIG_IGN)
    isEchoMuted = tcsetattr(STDOUT_FILENO, TCSANOW, &modes) == 0 && mutes
    signal(SIGTTOU, earlier)
  }

  // MARK: Signals

  static func ignoreBrokenPipes() { signal(SIGPIPE, SIG_IGN) }

  /// Returns a descriptor from which the number of each signal can be read. Ignored signals stay ignored.
  static func catchSignals() throws(SystemError) -> Int32 {
    var ends: [Int32] = [0, 0]
    guard pipe(&ends) == 0 else { throw SystemError() }
    // If standard input is closed, the pipe must not take its number.
    ends = ends.map(moveAboveStandardFiles)
    signalPipe = ends[1]
    for number in [SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGCONT, SIGWINCH] { catchSignal(number) }
    signal(SIGALRM) { _ in
      Platform.muteEcho(false)
      _exit(128 + Platform.endingSignal)
    }
    return ends[0]
  }

  static func meaning(ofSignal number: Int32) -> Signal {
    number == SIGTSTP ? .suspend : number == SIGCONT ? .resume : number == SIGWINCH ? .resize : .end(number)
  }

  /// Stops the process as Ctrl-Z would have, and returns when it goes on.
  static func suspend() {
    signal(SIGTSTP, SIG_DFL)
    raise(SIGTSTP)
    catchSignal(SIGTSTP)
  }

  private static func moveAboveStandardFiles(_ descriptor: Int32) -> Int32 {
    let moved = fcntl(descriptor, F_DUPFD_CLOEXEC, 10)
    close(descriptor)
    _ = fcntl(moved, F_SETFL, O_NONBLOCK)
    return moved
  }

  private static func catchSignal(_ number: Int32) {
    let earlier = signal(number) { number in
      let savedError = errno
      var byte = UInt8(number)
      _ = write(Platform.signalPipe, &byte, 1)
      if Platform.endingSignal == 0, Platform.meaning(ofSignal: number) == .end(number) {
        Platform.endingSignal = number
        alarm(Platform.secondsToEnd)
      }
      errno = savedError
    }
    if unsafeBitCast(earlier, to: Int.self) == unsafeBitCast(SIG_IGN as sig_t?, to: Int.self) {
      signal(number, SIG_IGN)
    }
  }
}

#if os(Linux)
  /// At start-up the Swift runtime looks for its backtrace helper through `/proc`, and aborts if there is none. The static
  /// binary is linked to ask this instead.
  @_cdecl("__wrap_swift_copyAuxiliaryExecutablePath")
  public func findNoHelper(named name: UnsafePointer<CChar>?) -> UnsafeMutablePointer<CChar>? { nil }
#endif
