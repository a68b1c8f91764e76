/// A program that we write to.
final class Subprocess {
  private static let answerTime = Duration.milliseconds(500)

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

  /// What a program writes, if that is little. Empty if it cannot be run.
  static func output(of command: [String]) -> [UInt8] {
    guard let ends = try? Platform.makePipe() else { return [] }
    let reading = File(descriptor: ends.reading, name: command[0], isOwned: true)
    let program = try? Subprocess(command, output: File(descriptor: ends.writing, name: command[0], isOwned: true))
    guard !Platform.wait(for: [ends.reading], timeout: answerTime).ready.isEmpty else { return [] }
    defer { _ = program?.finish() }
    return (try? reading.readAll(limit: 1 << 16)) ?? []
  }

  /// Ends its input, and waits for it.
  func finish() -> ExitStatus? {
    input = nil
    return Platform.status(of: process, waiting: true)
  }
}
