import MDCheck
import MDPlayback
import MDRender
import StreamWire

/// `mdstream check`. It reads a batch of samples, checks them on all cores, and writes their results in order.
struct CheckCommand {
  private enum Job {
    case sample(Sample, of: CorpusFile)
    case end(of: CorpusFile)
  }

  private static let batchCount = 256

  private let settings: CommandSettings
  private var checker: Checker
  private var baseline: BaselineFile?
  private var junit: JUnit?
  private var html: HTMLReport?
  private var tally: Tally
  private let progress: Progress
  private var jobs: [Job] = []
  private var readSize = 0
  private var isOutputClosed = false

  private var options: CheckSettings { settings.check }

  static func run(with settings: CommandSettings) throws(CommandError) -> ExitStatus {
    guard !settings.paths.isEmpty else {
      throw CommandError("check needs a file or a folder; see 'mdstream check --help'")
    }
    let files = CorpusFile.all(under: settings.paths, skipping: settings.check.baselinePath)
    guard files.contains(where: { !$0.isGone }) else {
      let endings = CorpusFile.extensions.map { "." + $0 }.joined(separator: " ")
      throw CommandError("found no file to check in \(settings.paths.joined(separator: ", ")); looked for \(endings)")
    }
    var command = try CheckCommand(files: files, settings: settings)
    return try command.run(on: files)
  }

  private init(files: [CorpusFile], settings: CommandSettings) throws(CommandError) {
    let options = settings.check
    var inputs = files.flatMap { [$0.path, $0.expectedPath] }
    for (option, path) in [
      ("--baseline", options.baselinePath), ("--junit", options.junitPath), ("--html", options.htmlPath),
    ] {
      guard let path else { continue }
      try File.refuseToOverwrite(inputs, at: path, for: option)
      inputs.append(path)
    }
    self.settings = settings
    checker = Checker(dialect: settings.playback.dialect, seed: options.seed ?? 0)
    checker.kinds = Set(Finding.Kind.all.filter { !options.isAllowed($0.name) })
    checker.addresses.schemes.formUnion(options.schemes)
    checker.verifiesPromises = options.replays
    if let path = options.baselinePath {
      baseline = try BaselineFile(path: path, files: files.map(\.path), isRecording: options.updates)
    }
    junit = options.junitPath == nil ? nil : JUnit()
    html = options.htmlPath == nil ? nil : HTMLReport(dialect: settings.playback.dialect)
    tally = Tally(isGrouped: options.groupPointer != nil)
    tally.fileCount = files.count { !$0.isGone }
    progress = Progress(totalSize: files.reduce(0) { $0 + (Platform.facts(atPath: $1.path)?.size ?? 0) })
  }

  private mutating func run(on files: [CorpusFile]) throws(CommandError) -> ExitStatus {
    try write(options.format.opening)
    for file in files {
      do {
        try read(file)
      } catch {
        guard error.kind == .general else { throw error }
        file.problem = error.message
      }
      try add([.end(of: file)])
    }
    try work()
    progress.clear()
    try baseline?.close()
    let reports = [(options.junitPath, junit?.document(for: tally)), (options.htmlPath, html?.document(for: tally))]
    for (path, document) in reports {
      guard let path, let document else { continue }
      let file = try File(path, forWriting: true)
      file.empty()
      try file.write(document)
    }
    try write(options.format.closing(for: tally))
    if let pointer = options.groupPointer, tally.lacksGroups {
      try? File.standardError.write(
        "mdstream: no record has a value at \(pointer.withVisibleControls) for --group-by\n")
    }
    return tally.status
  }

  private mutating func read(_ file: CorpusFile) throws(CommandError) {
    guard file.problem == nil else { return }
    // With a baseline, that is all that `--update` records.
    try file.open(recording: options.updates && baseline == nil)
    guard !file.isGone else { return }
    let input = try File(reading: file.path)
    let format = settings.playback.format ?? .auto
    let pointer = WireFormat.all.contains(format) ? nil : format.name
    var reader = SampleReader(
      fileName: file.path, format: pointer == nil ? format : .auto, textAt: pointer, nameAt: options.namePointers,
      groupAt: options.groupPointer)
    var buffer = [UInt8](repeating: 0, count: 1 << 16)
    while let count = try input.read(into: &buffer), count > 0 {
      readSize += count
      try add(reader.read(buffer[..<count]).map { .sample($0, of: file) })
    }
    try add(reader.finish().map { .sample($0, of: file) })
  }

  private mutating func add(_ more: [Job]) throws(CommandError) {
    jobs += more
    if jobs.count >= Self.batchCount { try work() }
  }

  private mutating func work() throws(CommandError) {
    progress.show(size: readSize, answerCount: tally.answerCount)
    var inputs: [(sample: Sample, renders: Bool)] = []
    for case .sample(let sample, let file) in jobs { inputs.append((sample, file.needsRenderings)) }
    var reports = Parallel.map(inputs) { [checker] input in
      var checker = checker
      checker.renders = input.renders
      return checker.check(input.sample)
    }[...]
    var text = ""
    for job in jobs {
      switch job {
      case .sample(let sample, let file): text += record(result(of: sample, in: file, report: reports.removeFirst()))
      case .end(let file): for result in lastResults(of: file) { text += record(result) }
      }
    }
    jobs = []
    if !text.isEmpty, File.standardOutput.isTerminal { progress.clear() }
    try write(text)
  }

  private func result(of sample: Sample, in file: CorpusFile, report: Report) -> CaseResult {
    var result = CaseResult(
      path: file.path, name: sample.name, line: sample.line, group: sample.group, problem: report.problem,
      faults: report.faults.map(\.description), report: report)
    result.notes = report.findings.map { CaseResult.Note(rule: $0.kind.name, line: $0.line, message: $0.message) }
    file.compare(sample, with: report, noting: &result)
    return result
  }

  private func lastResults(of file: CorpusFile) -> [CaseResult] {
    do {
      let message = "the answer is in \(file.expectedPath.withVisibleControls), and has gone"
      let note = CaseResult.Note(rule: CheckSettings.missingAnswer, line: 1, message: message)
      let gone = try file.close().map { CaseResult(path: file.path, name: $0, notes: [note]) }
      return file.problem.map { [CaseResult(path: file.path, problem: $0)] }
        ?? (options.isAllowed(note.rule) ? [] : gone)
    } catch {
      return [CaseResult(path: file.path, problem: error.message)]
    }
  }

  /// Returns its entry in the listing.
  private mutating func record(_ result: CaseResult) -> String {
    var result = result
    for index in result.notes.indices where options.isDenied(result.notes[index].rule, in: result) {
      result.notes[index].weight = .failure
    }
    baseline?.excuse(&result)
    tally.add(result)
    junit?.add(result)
    html?.add(result)
    return options.format.entry(for: result, isFirst: tally.answerCount == 1)
  }

  /// A reader who leaves early must not turn a failure into a success.
  private mutating func write(_ text: String) throws(CommandError) {
    do {
      if !isOutputClosed { try File.standardOutput.write(text) }
    } catch {
      guard error.kind == .closedOutput else { throw error }
      isOutputClosed = true
    }
  }
}
