import MDBytes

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
    var code = errno
    var reason: String { String(cString: strerror(code)) }
    var isBrokenPipe: Bool { code == EPIPE }
  }

  struct FileFacts {
    let identity: [Int]
    let size: Int
    let isRegular: Bool
    let isDirectory: Bool
  }

  /// Nil unless a write is under way. Signal handlers read it, and can reach only globals.
  nonisolated(unsafe) static var writeProgress: Int?

  static func exit(with status: ExitStatus) -> Never { _exit(status.code) }

  static func environment(_ name: String) -> String? {
    getenv(name).flatMap { $0.pointee == 0 ? nil : String(cString: $0) }
  }

  /// Stands in for a standard file that is closed, so that no other takes its number. Using it still fails.
  static func holdStandardFiles() {
    for descriptor in 0...STDERR_FILENO where fcntl(descriptor, F_GETFD) < 0 {
      _ = open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY)
    }
  }

  /// A file for writing keeps its content until ``empty(_:)``.
  static func openFile(_ path: String, forWriting: Bool) throws(SystemError) -> Int32 {
    let descriptor = open(path, O_CLOEXEC | (forWriting ? O_WRONLY | O_CREAT : O_RDONLY), 0o666)
    guard descriptor >= 0 else { throw SystemError() }
    return descriptor
  }

  /// Throws if the file could be neither opened for writing nor made.
  static func checkWritable(_ path: String) throws(SystemError) {
    let facts = facts(atPath: path)
    if facts?.isDirectory == true { throw SystemError(code: EISDIR) }
    let folder = path.lastIndex(of: "/").map { String(path[...$0]) } ?? "."
    guard access(facts == nil ? folder : path, W_OK) == 0 else { throw SystemError() }
  }

  /// A pipe or a device has nothing to lose.
  static func empty(_ descriptor: Int32) { _ = ftruncate(descriptor, 0) }

  static func closeFile(_ descriptor: Int32) { close(descriptor) }

  static func facts(ofFile descriptor: Int32) -> FileFacts? { facts { fstat(descriptor, &$0) } }
  static func facts(atPath path: String) -> FileFacts? { facts { stat(path, &$0) } }

  private static func facts(_ call: (inout stat) -> Int32) -> FileFacts? {
    var status = stat()
    guard call(&status) == 0 else { return nil }
    return FileFacts(
      identity: [Int(truncatingIfNeeded: status.st_dev), Int(truncatingIfNeeded: status.st_ino)],
      size: Int(status.st_size),
      isRegular: status.st_mode & S_IFMT == S_IFREG, isDirectory: status.st_mode & S_IFMT == S_IFDIR)
  }

  /// Without links and dots. Nil if there is no such file.
  static func fullPath(of path: String) -> String? {
    guard let resolved = realpath(path, nil) else { return nil }
    defer { free(resolved) }
    return String(cString: resolved)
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
    empty(descriptor)
    try writeAll(bytes.withUnsafeBufferPointer(ByteBuffer.init), to: descriptor)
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

  /// Returns how many bytes a descriptor that does not block has taken.
  static func writeSome(_ bytes: [UInt8], to descriptor: Int32) -> Int { max(0, write(descriptor, bytes, bytes.count)) }

  static func writeAll(_ bytes: ByteBuffer, to descriptor: Int32) throws(SystemError) {
    var start = 0
    defer { writeProgress = nil }
    while start < bytes.count {
      writeProgress = (writeProgress ?? 0) &+ 1
      let count = bytes.withBytes { write(descriptor, $0.part(start...).baseAddress, min($0.count - start, 1 << 16)) }
      guard count >= 0 || errno == EINTR || errno == EAGAIN else { throw SystemError() }
      var request = pollfd(fd: descriptor, events: Int16(POLLOUT), revents: 0)
      if count < 0 { poll(&request, 1, -1) } else { start += count }
    }
  }

  /// Sleeps until one of `inputs` can be read, the reader of `output` has gone, or the time is up.
  static func wait(for inputs: [Int32], watching output: Int32? = nil, timeout: Duration?) -> (
    ready: [Int32], isOutputClosed: Bool
  ) {
    let milliseconds = timeout.map { Int32(min(60_000, max(0, ($0.inSeconds * 1000).rounded(.up)))) }
    // On Apple's systems, `poll` returns at once for `/dev/tty`. A terminal that goes away sends a signal.
    guard !inputs.contains(where: isTerminal) else {
      return (readable(among: inputs, milliseconds: milliseconds), false)
    }
    let watched = pollfd(fd: output.flatMap { isTerminal($0) ? nil : $0 } ?? -1, events: 0, revents: 0)
    var requests = (0...inputs.count).map {
      $0 < inputs.count ? pollfd(fd: inputs[$0], events: Int16(POLLIN), revents: 0) : watched
    }
    poll(&requests, nfds_t(requests.count), milliseconds ?? -1)
    let isClosed = requests.removeLast().revents & Int16(POLLERR | POLLHUP) != 0
    return (requests.compactMap { $0.revents != 0 ? $0.fd : nil }, isClosed)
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
}

#if os(Linux)
  /// At start-up the Swift runtime looks for its backtrace helper through `/proc`, and aborts if there is none. The static
  /// binary is linked to ask this instead.
  @_cdecl("__wrap_swift_copyAuxiliaryExecutablePath")
  public func findNoHelper(named name: UnsafePointer<CChar>?) -> UnsafeMutablePointer<CChar>? { nil }
#endif
