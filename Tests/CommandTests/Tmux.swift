import Foundation
import TestSupport

/// An interactive shell in a real terminal.
final class Tmux {
  let folder: TemporaryFolder
  private let server: Process

  init(columns: Int = 70, rows: Int = 20) throws {
    folder = try TemporaryFolder()
    // A server that went to the background would keep Foundation from seeing its client end.
    server = Command(["--default-signal", "tmux", "-D", "-u", "-f", "/dev/null", "-S", folder.path + "/socket"])
      .makeProcess()
    server.standardInput = FileHandle.nullDevice
    server.standardOutput = FileHandle.nullDevice
    server.standardError = FileHandle.nullDevice
    try server.run()
    while server.isRunning, !FileManager.default.fileExists(atPath: folder.path + "/socket") {
      Thread.sleep(forTimeInterval: 0.01)
    }
    let start = "cd \(folder.path); mkfifo in; PS1='$ ' PATH=\(Project.program("")):$PATH exec bash --norc"
    try run("new", "-d", "-x", "\(columns)", "-y", "\(rows)", "env", "--default-signal", "bash", "-c", start)
    try history(having: "$")
  }

  deinit {
    _ = try? run("kill-server")
  }

  @discardableResult
  func run(_ arguments: String...) throws -> String {
    try Command(["--default-signal", "tmux", "-N", "-u", "-S", folder.path + "/socket"] + arguments).run()
      .output
  }

  func enter(_ line: String) throws {
    try run("send-keys", "-l", line)
    try run("send-keys", "Enter")
  }

  /// Starts a command that reads what is written to the result.
  func start(_ line: String) throws -> FileHandle {
    try enter(line)
    return try FileHandle(forWritingTo: URL(fileURLWithPath: folder.path + "/in"))
  }

  /// The scrollback and the screen, once they hold `text`. It gives up after half a minute or more.
  @discardableResult
  func history(having text: String) throws -> String {
    for _ in 0..<600 {
      let history = try run("capture-pane", "-p", "-J", "-S", "-")
      if history.contains(text) { return history }
      Thread.sleep(forTimeInterval: 0.05)
    }
    throw CocoaError(.userCancelled, userInfo: ["missing": text, "screen": try run("capture-pane", "-p")])
  }
}

extension String {
  func count(of text: String) -> Int { components(separatedBy: text).count - 1 }
}
