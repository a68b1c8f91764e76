/// The signals that have come, to be dealt with between frames.
final class Signals {
  let descriptor: Int32
  /// Only memory: each frame looks for signals.
  private var numbers = [UInt8](repeating: 0, count: 64)

  init() throws(CommandError) {
    do {
      descriptor = try Platform.catchSignals()
    } catch {
      throw CommandError("cannot watch for signals: \(error.reason)")
    }
  }

  func take() -> [Platform.Signal] {
    guard let count = try? Platform.readSome(from: descriptor, into: &numbers) else { return [] }
    return numbers.prefix(count).map { Platform.meaning(ofSignal: Int32($0)) }
  }
}
