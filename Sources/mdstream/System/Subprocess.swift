/// A program that we write to.
final class Subprocess {
  /// Nil once it has been closed.
  private(set) var input: File?
  private let process: Int32

  /// - Parameter output: Where its output and its errors go, if not where ours do.
  init(_ command: [String], output: File? = nil) throws(CommandError) {
    do {
      let ends = try Platform.makePipe()
      defer { Platform.closeFile(ends.reading) }
      input = File(descriptor: ends.writing, name: "to \(command[0])", isOwned: true)
      let outputs = output.map { [Int32(1): $0.descriptor, 2: $0.descriptor] } ?? [:]
      process = try Platform.start(command, files: outputs.merging([0: ends.reading]) { $1 })
    } catch {
      throw CommandError("cannot run \(command[0]): \(error.reason)")
    }
  }

  /// Ends its input, and waits for it.
  func finish() -> ExitStatus? {
    input = nil
    return Platform.status(of: process, waiting: true)
  }
}
