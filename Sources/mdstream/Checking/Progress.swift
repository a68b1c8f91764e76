import MDPlayback

/// A bar on standard error, if that is a terminal.
struct Progress {
  private static let width = 24

  private let isShown = File.standardError.isTerminal && !Terminal.capabilities.isDumb
  let totalSize: Int

  func show(size: Int, answerCount: Int) {
    guard isShown else { return }
    let share = min(1, Double(size) / Double(max(1, totalSize)))
    let filled = Int(share * Double(Self.width))
    let bar = String(repeating: "#", count: filled) + String(repeating: "-", count: Self.width - filled)
    try? File.standardError.write("\r[\(bar)] \(Int(share * 100))%, \(answerCount.counting("answer"))\u{1B}[K")
  }

  func clear() {
    if isShown { try? File.standardError.write("\r\u{1B}[K") }
  }
}
