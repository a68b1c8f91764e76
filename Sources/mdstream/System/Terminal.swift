/// The terminal on standard output.
final class Terminal {
  private(set) var isInForeground = Platform.isInForeground
  private var isClaimed = false

  init?() {
    guard File.standardOutput.isTerminal else { return nil }
  }

  var size: (columns: Int, rows: Int) { Platform.screenSize ?? (80, 24) }

  /// Keeps typed keys from moving the cursor. This waits for the first frame, since a password prompt may come first.
  func claim() {
    guard !isClaimed, isInForeground else { return }
    isClaimed = true
    Platform.muteEcho(true)
  }

  func release() {
    isClaimed = false
    Platform.muteEcho(false)
  }

  func noteJobChange() {
    isInForeground = Platform.isInForeground
  }
}
