/// The signals that have come, to be dealt with between frames.
struct Signals {
  let descriptor: Int32

  init() throws(CommandError) {
    do {
      descriptor = try Platform.catchSignals()
    } catch {
      throw CommandError("cannot watch for signals: \(error.reason)")
    }
  }

  func take() -> [Platform.Signal] {
    var numbers = [UInt8](repeating: 0, count: 64)
    let count = (try? Platform.readSome(from: descriptor, into: &numbers)) ?? 0
    return numbers.prefix(count).map { Platform.meaning(ofSignal: Int32($0)) }
  }
}
