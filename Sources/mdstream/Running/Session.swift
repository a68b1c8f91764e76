import MDPlayback

/// `--run`: stands between the user and a program. Each stretch of output between two prompts is one answer.
final class Session {
  private enum Phase {
    /// What the program writes may be a model's text. Keys wait, since their echo would join it.
    case answering
    /// It waits for keys, and what it writes is its line editor's.
    case editing
    /// Enter has been pressed, and the editor has yet to end its line.
    case submitted
  }

  /// How long an unfinished line waits for the program to start reading, and how long if it looks like a prompt.
  private static let lineWait = Duration.milliseconds(25)
  private static let promptWait = Duration.milliseconds(500)
  /// After this much silence, a key shows that the program was waiting after all.
  private static let silence = Duration.seconds(1)
  private static let pollInterval = Duration.milliseconds(100)
  private static let newline = UInt8(ascii: "\n")
  /// Ctrl-C and Ctrl-backslash.
  private static let urgentKeys: [UInt8] = [0x03, 0x1C]
  private static let suspendKey: UInt8 = 0x1A

  private let output: Output
  private let signals: Signals
  private let settings: CommandSettings
  private var phase = Phase.answering
  private var answer: Answer?
  private var watch = PromptWatch()
  private var filter = EscapeFilter()
  private var keys: [UInt8] = []
  private var hasKeyboard = true
  /// The unfinished lines of its output and of its errors. Either may be a prompt.
  private var heldLine: [UInt8] = []
  private var heldError: [UInt8] = []
  private var heldSince: ContinuousClock.Instant?
  private var lastOutput = ContinuousClock.now
  private var answerStatus = ExitStatus.success

  init(output: Output, signals: Signals, settings: CommandSettings) {
    self.output = output
    self.signals = signals
    self.settings = settings
  }

  private var size: (columns: Int, rows: Int) { output.terminal?.size ?? (settings.playback.text.width ?? 80, 24) }

  func run() throws(CommandError) -> ExitStatus {
    let child: Child
    do {
      child = try Child(settings.program, size: size)
    } catch {
      Command.report("cannot run \(settings.program[0]): \(error.reason)")
      return ExitStatus(code: error.isMissing ? 127 : 126)
    }
    takeKeyboard(for: child)
    var status: ExitStatus?
    while status == nil {
      try step(child)
      status = Platform.status(of: child.process, waiting: false)
    }
    while try readOutput(of: child) {}
    try releaseHeldLines()
    try finishAnswer(interrupted: status?.isSignal == true)
    return status == .success ? answerStatus : status ?? .success
  }

  private func takeKeyboard(for child: Child) {
    guard child.takesKeys, Platform.isInForeground(of: 0) else { return }
    Platform.setInputMode(.raw, of: 0)
  }

  private func step(_ child: Child) throws(CommandError) {
    let readsKeys = child.takesKeys && hasKeyboard && Platform.isInForeground(of: 0)
    let sources = [signals.descriptor, child.terminal.controller, child.errors?.controller, readsKeys ? 0 : nil]
    let ready = Platform.wait(for: sources.compactMap(\.self), timeout: timeout).ready
    for signal in signals.take() { try handle(signal, for: child) }
    watch.noteMode(of: child)
    try readOutput(of: child)
    if ready.contains(0) { try readKeys(for: child) }
    if phase == .answering { try settleHeldLines(of: child) }
    if phase == .editing { passKeys(to: child) }
    try answer?.show()
  }

  private var timeout: Duration? {
    guard phase != .editing || !keys.isEmpty else { return nil }
    let frame = answer.flatMap { answer in answer.nextFrame.map { $0 - answer.now } }
    return min(frame ?? Self.pollInterval, heldSince == nil ? Self.pollInterval : .milliseconds(5))
  }

  private func handle(_ signal: Platform.Signal, for child: Child) throws(CommandError) {
    switch signal {
    case .end(let number): Platform.send(number, toGroup: child.process)
    case .suspend:
      Platform.setStopped(true, group: child.process)
      if answer != nil { try output.clear(showsPreview: false) }
      Platform.restoreInputMode()
      Platform.suspend()
      Platform.setStopped(false, group: child.process)
      try handle(.resume, for: child)
    case .resume, .resize:
      output.terminal?.noteJobChange()
      takeKeyboard(for: child)
      child.resize(to: size)
      try answer?.handle(signal)
    case .childChanged: break
    }
  }

  // MARK: The program's output

  /// Returns whether there was any.
  @discardableResult
  private func readOutput(of child: Child) throws(CommandError) -> Bool {
    var bytes = child.read(from: child.terminal)[...]
    let errors = child.read(from: child.errors)
    guard !bytes.isEmpty || !errors.isEmpty else {
      // A password is not echoed, and then no newline may come.
      if phase == .submitted, ContinuousClock.now - lastOutput > Self.pollInterval { phase = .answering }
      return false
    }
    lastOutput = .now
    if phase == .editing, !bytes.isEmpty, !watch.mayBeEditing(child) { phase = .answering }
    // Some editors write to standard error, and end their line there.
    if phase == .submitted, errors.contains(Self.newline) { phase = .answering }
    if phase != .answering {
      let lineEnd = phase == .submitted ? bytes.firstIndex(of: Self.newline).map { $0 + 1 } : nil
      try pass(filter.filter(bytes[..<(lineEnd ?? bytes.endIndex)], as: phase == .editing ? .editor : .prompt))
      bytes = bytes[(lineEnd ?? bytes.endIndex)...]
      if lineEnd != nil { phase = .answering }
    }
    heldLine += bytes
    feed(count: PromptWatch.startOfPrompt(in: heldLine))
    heldError += errors
    let errorEnd = phase == .answering ? heldError.lastIndex(of: Self.newline).map { $0 + 1 } ?? 0 : heldError.count
    try showError(count: errorEnd)
    heldSince = heldLine.isEmpty && heldError.isEmpty ? nil : heldSince ?? .now
    return true
  }

  private func settleHeldLines(of child: Child) throws(CommandError) {
    let line = heldLine.isEmpty ? heldError : heldLine
    let isNudged = !keys.isEmpty && ContinuousClock.now - lastOutput > Self.silence
    if watch.isWaiting(child, after: line) || isNudged {
      // What it wrote before it began to wait has to be sorted first.
      if try !readOutput(of: child) { try startEditing(child) }
    } else if let heldSince, .now - heldSince > (watch.looksLikePrompt(line) ? Self.promptWait : Self.lineWait) {
      try releaseHeldLines()
    }
  }

  private func startEditing(_ child: Child) throws(CommandError) {
    try finishAnswer(interrupted: false)
    watch.note(prompt: heldLine.isEmpty ? heldError : heldLine, of: child)
    try showError(count: heldError.count)
    try pass(filter.filter(heldLine, as: .prompt))
    heldLine = []
    heldSince = nil
    phase = .editing
  }

  private func releaseHeldLines() throws(CommandError) {
    feed(count: heldLine.count)
    try showError(count: heldError.count)
    heldSince = nil
  }

  private func feed(count: Int) {
    let text = filter.filter(heldLine.prefix(count), as: .text)
    heldLine.removeFirst(count)
    if count > 0 { heldSince = nil }
    guard !text.isEmpty else { return }
    if answer == nil { answer = Answer(Turn(), output: output, settings: settings) }
    answer?.add(text[...])
  }

  private func finishAnswer(interrupted: Bool) throws(CommandError) {
    guard var last = answer.take() else { return }
    if interrupted {
      try last.interrupt()
    } else {
      last.endInput()
      try last.show(atOnce: true)
    }
    for notice in last.ending.notices + last.figures { output.report(notice) }
    if answerStatus == .success { answerStatus = last.ending.status }
  }

  /// The live region makes way for it.
  private func showError(count: Int) throws(CommandError) {
    guard count > 0 else { return }
    if answer != nil { try output.clear(showsPreview: output.terminal?.isInForeground != false) }
    try? File.standardError.write(Array(heldError.prefix(count)))
    heldError.removeFirst(count)
    try output.redraw()
  }

  /// The user has to see a prompt even if the answers go to a file.
  private func pass(_ bytes: [UInt8]) throws(CommandError) {
    try output.flush()
    try (output.terminal == nil ? File.standardError : .standardOutput).write(bytes)
  }

  // MARK: The user's keys

  private func readKeys(for child: Child) throws(CommandError) {
    var buffer = [UInt8](repeating: 0, count: 4096)
    guard let count = try? File.standardInput.read(into: &buffer) else { return }
    hasKeyboard = count > 0
    for key in buffer[..<count] {
      if key == Self.suspendKey {
        try handle(.suspend, for: child)
      } else if Self.urgentKeys.contains(key) {
        keys = []
        _ = child.type([key])
        if phase == .editing { phase = .submitted }
      } else {
        keys.append(key)
      }
    }
  }

  /// Passes one line at most, since an answer may come before the next.
  private func passKeys(to child: Child) {
    let isPaste = keys.starts(with: "\u{1B}[200~".utf8)
    let lineEnd = isPaste ? nil : keys.firstIndex { "\r\n\u{4}".utf8.contains($0) }.map { $0 + 1 }
    let line = Array(keys[..<(lineEnd ?? keys.count)])
    let unsent = child.type(line)
    keys = unsent + keys[line.count...]
    if !line.isEmpty { watch.noteKeys(endingLine: lineEnd != nil) }
    guard lineEnd != nil, unsent.isEmpty else { return }
    phase = .submitted
    lastOutput = .now
  }
}
