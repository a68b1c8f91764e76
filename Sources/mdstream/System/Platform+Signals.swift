#if canImport(Darwin)
  import Darwin
#elseif canImport(Musl)
  import Musl
#else
  import Glibc
#endif

extension Platform {
  enum Signal: Equatable {
    case end(Int32)
    case suspend, resume, resize, childChanged
  }

  /// After a signal to end, a write is given up if it makes no progress for this long.
  private static let stallMicroseconds = 200_000
  // Signal handlers can reach only globals.
  nonisolated(unsafe) private static var signalPipe: Int32 = -1
  nonisolated(unsafe) private static var endingSignal: Int32 = 0
  nonisolated(unsafe) private static var seenProgress: Int?
  /// A pipe whose reader has the terminal. A stalled write closes it, and does not end us while that reader lives.
  nonisolated(unsafe) static var abandonedOnStall: Int32?

  static func ignoreBrokenPipes() { signal(SIGPIPE, SIG_IGN) }

  /// Returns a descriptor from which the number of each signal can be read. Ignored signals stay ignored.
  static func catchSignals() throws(SystemError) -> Int32 {
    let ends = try makePipe()
    for end in [ends.reading, ends.writing] { _ = fcntl(end, F_SETFL, O_NONBLOCK) }
    signalPipe = ends.writing
    signal(SIGCHLD, SIG_DFL)
    for number in [SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGCONT, SIGWINCH, SIGCHLD] { catchSignal(number) }
    signal(SIGALRM) { _ in
      let isStalled = Platform.writeProgress != nil && Platform.writeProgress == Platform.seenProgress
      Platform.seenProgress = Platform.writeProgress
      guard isStalled else { return }
      if let pipe = Platform.abandonedOnStall { return Platform.discardWrites(to: pipe) }
      Platform.restoreInputMode()
      _exit(128 + Platform.endingSignal)
    }
    return ends.reading
  }

  static func meaning(ofSignal number: Int32) -> Signal {
    switch number {
    case SIGTSTP: .suspend
    case SIGCONT: .resume
    case SIGWINCH: .resize
    case SIGCHLD: .childChanged
    default: .end(number)
    }
  }

  /// Stops the process as Ctrl-Z would have, and returns when it goes on.
  static func suspend() {
    signal(SIGTSTP, SIG_DFL)
    raise(SIGTSTP)
    catchSignal(SIGTSTP)
  }

  private static func catchSignal(_ number: Int32) {
    let earlier = signal(number) { number in
      let savedError = errno
      var byte = UInt8(number)
      _ = write(Platform.signalPipe, &byte, 1)
      if Platform.meaning(ofSignal: number) == .end(number) { Platform.watchForStall(after: number) }
      errno = savedError
    }
    if unsafeBitCast(earlier, to: Int.self) == unsafeBitCast(SIG_IGN as sig_t?, to: Int.self) {
      signal(number, SIG_IGN)
    }
  }

  private static func discardWrites(to descriptor: Int32) {
    let null = open("/dev/null", O_WRONLY)
    dup2(null, descriptor)
    close(null)
  }

  private static func watchForStall(after number: Int32) {
    endingSignal = number
    seenProgress = writeProgress
    ualarm(.init(stallMicroseconds), .init(stallMicroseconds))
  }
}
