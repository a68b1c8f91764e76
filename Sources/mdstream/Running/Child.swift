/// The program of `--run`, with one terminal for its input and output, and one for its errors.
final class Child {
  let terminal: Platform.PseudoTerminal
  /// Nil if its errors go straight to a file of ours.
  let errors: Platform.PseudoTerminal?
  /// Whether it reads the user's keys. If not, it has our own input.
  let takesKeys = File.standardInput.isTerminal
  let process: Int32

  init(_ arguments: [String], size: (columns: Int, rows: Int)) throws(Platform.SystemError) {
    terminal = try Platform.makeTerminal()
    errors = File.standardError.isTerminal ? try Platform.makeTerminal() : nil
    for each in [terminal, errors].compactMap(\.self) { Platform.setScreenSize(of: each.controller, to: size) }
    var files: [Int32: Int32] = [:]
    files[0] = takesKeys ? terminal.device : nil
    files[2] = errors?.device
    process = try Platform.start(arguments, files: files, on: terminal)
  }

  func resize(to size: (columns: Int, rows: Int)) {
    for each in [errors, terminal].compactMap(\.self) { Platform.setScreenSize(of: each.controller, to: size) }
  }

  /// What it has written there since the last call.
  func read(from source: Platform.PseudoTerminal?) -> [UInt8] {
    guard let source else { return [] }
    var bytes: [UInt8] = []
    var buffer = [UInt8](repeating: 0, count: 4096)
    // A program that never pauses must not keep us here.
    while bytes.count < 1 << 16, let count = try? Platform.readSome(from: source.controller, into: &buffer), count > 0 {
      bytes += buffer[..<count]
    }
    return bytes
  }

  /// Passes on Ctrl-C or Ctrl-backslash. The terminal's echo of it would join the answer.
  func interrupt(with key: UInt8) {
    guard Platform.modes(of: terminal).hasSignalKeys else { return _ = type([key]) }
    Platform.interrupt(terminal, quitting: key != 0x03)
  }

  /// Returns the keys that it had no room for.
  func type(_ keys: [UInt8]) -> [UInt8] {
    Array(keys.dropFirst(Platform.writeSome(keys, to: terminal.controller)))
  }
}
