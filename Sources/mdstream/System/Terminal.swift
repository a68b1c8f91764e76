/// The terminal on standard output.
final class Terminal {
  private let descriptor = File.standardOutput.descriptor
  private(set) var isInForeground = false
  private var isClaimed = false

  init?() {
    guard File.standardOutput.isTerminal else { return nil }
    noteJobChange()
  }

  var size: (columns: Int, rows: Int) { Platform.screenSize(of: descriptor) ?? (80, 24) }

  /// Moves to the start of a row, which is the next one only if something stands in this one. A row of spaces wraps
  /// just then.
  var freshRow: String { String(repeating: " ", count: size.columns) + "\r\u{1B}[K" }

  /// Keeps typed keys from moving the cursor. This waits for the first frame, since a password prompt may come first.
  func claim() {
    guard !isClaimed, isInForeground else { return }
    isClaimed = true
    Platform.setInputMode(.muted, of: descriptor)
  }

  func release() {
    isClaimed = false
    Platform.restoreInputMode()
  }

  func noteJobChange() {
    isInForeground = Platform.isInForeground(of: descriptor)
  }
}
