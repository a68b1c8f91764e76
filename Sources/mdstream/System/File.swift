import MDBytes

/// An open file, whose errors name it.
final class File: Sendable {
  static let standardInput = File(descriptor: 0, name: "standard input")
  static let standardOutput = File(descriptor: 1, name: "standard output")
  static let standardError = File(descriptor: 2, name: "standard error")

  let descriptor: Int32
  private let name: String
  private let isOwned: Bool

  init(descriptor: Int32, name: String, isOwned: Bool = false) {
    self.descriptor = descriptor
    self.name = name
    self.isOwned = isOwned
  }

  /// `-` is standard input.
  convenience init(reading path: String) throws(CommandError) {
    if path == "-" { self.init(descriptor: 0, name: "standard input") } else { try self.init(path, forWriting: false) }
  }

  convenience init(_ path: String, forWriting: Bool) throws(CommandError) {
    do {
      self.init(descriptor: try Platform.openFile(path, forWriting: forWriting), name: path, isOwned: true)
    } catch {
      throw CommandError("cannot \(forWriting ? "write" : "read") \(path): \(error.reason)")
    }
  }

  static func controllingTerminal() -> File? {
    Platform.openControllingTerminal().map { File(descriptor: $0, name: "the terminal", isOwned: true) }
  }

  static func replace(at path: String, with text: String) throws(CommandError) {
    do {
      try Platform.replaceFile(at: path, with: Array(text.utf8))
    } catch {
      throw CommandError("cannot write \(path): \(error.reason)")
    }
  }

  /// Throws if writing to `path`, as `option` asks, would destroy one of the inputs.
  static func refuseToOverwrite(_ inputs: [String], at path: String, for option: String) throws(CommandError) {
    guard let target = Platform.facts(atPath: path), target.isRegular else { return }
    let facts = inputs.lazy.map { $0 == "-" ? Platform.facts(ofFile: 0) : Platform.facts(atPath: $0) }
    if facts.contains(where: { $0?.identity == target.identity }) {
      throw CommandError("\(option) would overwrite the input \(path)")
    }
  }

  deinit {
    if isOwned { Platform.closeFile(descriptor) }
  }

  var isTerminal: Bool { Platform.isTerminal(descriptor) }
  var isRegular: Bool { Platform.facts(ofFile: descriptor)?.isRegular == true }

  /// Returns how many bytes were read, which is zero at the end, or nil if none are ready.
  func read(into buffer: inout [UInt8]) throws(CommandError) -> Int? {
    do {
      return try Platform.readSome(from: descriptor, into: &buffer)
    } catch {
      throw CommandError("cannot read \(name): \(error.reason)")
    }
  }

  /// A file that has been written anew would be read from the middle.
  func refuseIfShorter(than count: Int) throws(CommandError) {
    guard let size = Platform.facts(ofFile: descriptor)?.size, size < count else { return }
    throw CommandError("cannot follow \(name): it has become shorter")
  }

  /// Calls `body` with the rest of a regular file, piece by piece, and leaves all that to be read again.
  func peek(_ body: (ArraySlice<UInt8>) -> Void) {
    var buffer = [UInt8](repeating: 0, count: 1 << 16)
    Platform.keepingOffset(of: descriptor) {
      while let count = try? read(into: &buffer), count > 0 { body(buffer[..<count]) }
    }
  }

  func readAll(limit: Int) throws(CommandError) -> [UInt8] {
    var bytes: [UInt8] = []
    var buffer = [UInt8](repeating: 0, count: 1 << 16)
    while let count = try read(into: &buffer), count > 0 {
      bytes += buffer[..<count]
      guard bytes.count <= limit else { throw CommandError("cannot read \(name): it is larger than \(limit) bytes") }
    }
    return bytes
  }

  /// A file that is opened for writing keeps its content until then.
  func empty() { Platform.empty(descriptor) }

  func write(_ text: String) throws(CommandError) {
    try write(text.withBytes(ByteBuffer.init))
  }

  func write(_ bytes: [UInt8]) throws(CommandError) {
    try write(bytes.withUnsafeBufferPointer(ByteBuffer.init))
  }

  func write(_ bytes: ByteBuffer) throws(CommandError) {
    do {
      try Platform.writeAll(bytes, to: descriptor)
    } catch {
      throw CommandError(
        "cannot write \(name): \(error.reason)", kind: error.isBrokenPipe ? .closedOutput : .unwritableOutput)
    }
  }
}
