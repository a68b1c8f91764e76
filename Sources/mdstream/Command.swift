import MDPlayback
import MDRender

/// What the arguments ask for, from start to exit status.
enum Command {
  static let version = "0.3.0"

  static func run(arguments: [String]) -> ExitStatus {
    Platform.holdStandardFiles()
    Platform.ignoreBrokenPipes()
    do {
      let isCheck = arguments.first == "check"
      var settings = CommandSettings()
      try settings.apply(Array(arguments.dropFirst(isCheck ? 1 : 0)), flags: isCheck ? Flag.checking : Flag.rendering)
      switch settings.request {
      case .help: try File.standardOutput.write(isCheck ? Help.checkText : Help.text)
      case .manual(let kind): try File.standardOutput.write(kind.text)
      case .render where isCheck: return try CheckCommand.run(with: settings)
      case .version: try File.standardOutput.write("mdstream \(version)\n")
      case .render where settings.paths.isEmpty && settings.program.isEmpty && File.standardInput.isTerminal:
        try? File.standardError.write(Help.usage)
        return .badInput
      case .render:
        if settings.readsSettingsFile { try settings.fillIn(from: SettingsFile.read(), under: arguments) }
        try settings.resolve()
        return try render(with: settings)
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

  private static func render(with settings: CommandSettings) throws(CommandError) -> ExitStatus {
    let signals = try Signals()
    let output = try Output(settings: settings)
    defer { output.release() }
    guard settings.program.isEmpty else {
      let session = Session(output: output, signals: signals, settings: settings)
      return try output.close(after: try session.run())
    }
    return try output.close(after: try play(settings.inputPaths, to: output, signals: signals, settings: settings))
  }

  /// A file, or those in a folder that may hold saved conversations.
  private static func logs(at path: String) -> [(path: String, isInFolder: Bool)] {
    guard Platform.facts(atPath: path)?.isDirectory == true else { return [(path, false)] }
    let files = CorpusFile.all(under: [path], skipping: nil).filter {
      $0.problem != nil || $0.path.hasSuffix(".json") || $0.path.hasSuffix(".jsonl")
    }
    return files.map { ($0.path, true) }
  }

  /// Nil for the working directory.
  private static func folder(ofFileAt path: String) -> String? {
    path.lastIndex(of: "/").map { path[...$0] + "." }
  }

  /// One file that cannot be read does not stop the others. The first fault gives the status.
  private static func play(_ paths: [String], to output: Output, signals: Signals, settings: CommandSettings)
    throws(CommandError) -> ExitStatus
  {
    var status = ExitStatus.success
    let inputs = settings.selection.needsConversations ? paths.flatMap(logs) : paths.map { ($0, false) }
    for (path, isInFolder) in inputs where !output.browser.isDone {
      let ending: Answer.Ending
      do {
        let input = try File(reading: path)
        output.inputFolder = input.isRegular ? folder(ofFileAt: path) : nil
        let turn = Turn(reading: input, at: path, isNamed: paths.count > 1, settings: settings)
        var player = Player(turn, from: input, output: output, signals: signals, settings: settings)
        ending = try player.play()
        if isInFolder, player.isRefused { continue }
      } catch {
        guard error.kind == .general else { throw error }
        ending = (.badInput, [error.message])
      }
      for notice in ending.notices {
        output.report((paths.count > 1 || isInFolder) && !notice.hasPrefix("cannot ") ? "\(path): \(notice)" : notice)
      }
      if status == .success || ending.status.isSignal { status = ending.status }
      if status.isSignal { break }
    }
    return status
  }
}
