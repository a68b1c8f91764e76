import MDRender

/// What the arguments ask for, from start to exit status.
enum Command {
  static let version = "0.1.0"

  static func run(arguments: [String]) -> ExitStatus {
    Platform.ignoreBrokenPipes()
    do {
      let isCheck = arguments.first == "check"
      let settings = try Settings(
        arguments: Array(arguments.dropFirst(isCheck ? 1 : 0)), options: isCheck ? Option.checking : Option.rendering)
      switch settings.request {
      case .help: try File.standardOutput.write(isCheck ? Help.checkText : Help.text)
      case .manual(let kind): try File.standardOutput.write(kind.text)
      case .render where isCheck: return try CheckCommand.run(with: settings)
      case .version: try File.standardOutput.write("mdstream \(version)\n")
      case .render where settings.paths.isEmpty && File.standardInput.isTerminal:
        try? File.standardError.write(Help.usage)
        return .badInput
      case .render: return try render(with: settings.resolved())
      }
      return .success
    } catch {
      guard error.kind != .closedOutput else { return .success }
      report(error.message)
      return .badInput
    }
  }

  static func report(_ message: String) {
    try? File.standardError.write("mdstream: \(message.withVisibleControls)\n")
  }

  /// One file that cannot be read does not stop the others. The first fault gives the status.
  private static func render(with settings: Settings) throws(CommandError) -> ExitStatus {
    let paths = settings.paths.isEmpty ? ["-"] : settings.paths
    let output = try Output(settings: settings, inputPaths: paths)
    defer { output.terminal?.release() }
    let signals = try Signals()
    var status = ExitStatus.success
    for path in paths {
      let outcome: Outcome
      do {
        var player = Player(input: try File(reading: path), output: output, signals: signals, settings: settings)
        outcome = try player.play()
      } catch {
        guard error.kind == .general else { throw error }
        outcome = Outcome(status: .badInput, notices: [error.message])
      }
      for notice in outcome.notices {
        report(paths.count > 1 && !notice.hasPrefix("cannot ") ? "\(path): \(notice)" : notice)
      }
      if status == .success || outcome.status.isSignal { status = outcome.status }
      if status.isSignal { break }
    }
    return try output.close() ?? status
  }
}
