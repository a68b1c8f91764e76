import MDCheck
import MDRender

/// `mdstream check`.
enum CheckCommand {
  static func run(with settings: Settings) throws(CommandError) -> ExitStatus {
    guard !settings.paths.isEmpty else {
      throw CommandError("check needs a file or a folder; see 'mdstream check --help'")
    }
    let files = CorpusFile.all(under: settings.paths, settings: settings)
    guard !files.isEmpty else {
      let endings = CorpusFile.extensions.map { "." + $0 }.joined(separator: " ")
      throw CommandError("found no file to check in \(settings.paths.joined(separator: ", ")); looked for \(endings)")
    }
    let checker = Checker(dialect: settings.dialect, seed: settings.seed ?? 0)
    var reports = check(files.flatMap(\.samples), with: checker)[...]
    var results: [CaseResult] = []
    for file in files {
      results += file.results(from: Array(reports.prefix(file.samples.count)), settings: settings)
      reports = reports.dropFirst(file.samples.count)
    }
    // The report is written first, so that a reader who leaves early cannot turn a failure into a success.
    if let path = settings.junitPath {
      let file = try File(path, forWriting: true)
      file.empty()
      try file.write(JUnit.document(of: results))
    }
    let status: ExitStatus =
      results.contains { !$0.failures.isEmpty }
      ? .failure : results.contains { $0.problem != nil } ? .badInput : .success
    do {
      try File.standardOutput.write(
        results.map(\.lines).joined() + CaseResult.summary(of: results, fileCount: files.count))
    } catch {
      guard error.kind == .closedOutput else { throw error }
    }
    return status
  }

  /// Uses every core, and shows progress on a terminal.
  private static func check(_ samples: [Sample], with checker: Checker) -> [Report] {
    let showsProgress = File.standardError.isTerminal && !Capabilities.isDumb
    defer { if showsProgress { try? File.standardError.write("\r\u{1B}[K") } }
    return Parallel.map(samples, checker.check) { doneCount in
      if showsProgress { try? File.standardError.write("\rChecking \(doneCount) of \(samples.count)") }
    }
  }
}
