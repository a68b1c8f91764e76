// iOS cannot start a program.
#if os(macOS) || os(Linux)
  import Foundation

  /// A terminal for a program's standard output.
  public final class PseudoTerminal {
    public struct Unavailable: Error {}

    /// The program's side.
    public let device: FileHandle
    private var controller: Int32 = 0

    public init(columns: Int, rows: Int) throws {
      var (size, other) = (winsize(ws_row: UInt16(rows), ws_col: UInt16(columns), ws_xpixel: 0, ws_ypixel: 0), Int32(0))
      guard openpty(&controller, &other, nil, nil, &size) == 0 else { throw Unavailable() }
      device = FileHandle(fileDescriptor: other, closeOnDealloc: true)
    }

    deinit {
      close(controller)
    }

    public var echoes: Bool {
      var modes = termios()
      return tcgetattr(device.fileDescriptor, &modes) == 0 && modes.c_lflag & tcflag_t(ECHO) != 0
    }

    /// Passes on what the program writes, until `isDone` says so, or the program has ended and all is read.
    public func read(from process: Process, until isDone: ([UInt8]) -> Bool = { _ in false }) {
      var buffer = [UInt8](repeating: 0, count: 1 << 16)
      while true {
        let wasRunning = process.isRunning
        var request = pollfd(fd: controller, events: Int16(POLLIN), revents: 0)
        let count = poll(&request, 1, 20) > 0 ? buffer.withUnsafeMutableBytes { readBytes(controller, $0) } : 0
        if count > 0 ? isDone(Array(buffer[..<count])) : !wasRunning { return }
      }
    }
  }

  private func readBytes(_ descriptor: Int32, _ buffer: UnsafeMutableRawBufferPointer) -> Int {
    read(descriptor, buffer.baseAddress, buffer.count)
  }
#endif
