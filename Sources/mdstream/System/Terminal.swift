import MDBytes
import MDPlayback

/// The terminal on standard output.
final class Terminal {
  static let capabilities = Capabilities(environment: Platform.environment) {
    // In a pipe there is nobody to ask for, and starting a program would cost more than a short answer does.
    guard File.standardOutput.isTerminal else { return false }
    let features = Subprocess.output(of: ["tmux", "display-message", "-p", "#{client_termfeatures}"])
    return features.contains(text: "hyperlinks")
  }

  /// The width of the terminal that we run in, even if the output goes elsewhere.
  static var controllingColumns: Int? {
    guard let terminal = File.controllingTerminal() else { return nil }
    return withExtendedLifetime(terminal) { Platform.screenSize(of: terminal.descriptor)?.columns }
  }

  private let descriptor = File.standardOutput.descriptor
  private(set) var isInForeground = false
  private var isClaimed = false

  init?() {
    guard File.standardOutput.isTerminal else { return nil }
    noteJobChange()
  }

  var size: (columns: Int, rows: Int) { Platform.screenSize(of: descriptor) ?? (80, 24) }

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
