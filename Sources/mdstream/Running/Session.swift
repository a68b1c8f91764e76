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

  /// How long an unfinished line waits for the program to start reading, and how long a pause makes a prompt of it.
  private static let lineWait = Duration.milliseconds(25)
  private static let promptWait = Duration.milliseconds(350)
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
  private var fullScreen = FullScreen()
  private let errors: ErrorRelay
  private var filter = EscapeFilter()
  private var keys: [UInt8] = []
  private var hasKeyboard = true
  /// The unfinished lines of its output and of its errors. Either may be a prompt.
  private var heldLine: [UInt8] = []
  private var heldError: [UInt8] = []
  /// The last row of the prompt on show.
  private var prompt: [UInt8] = []
  private var heldSince: ContinuousClock.Instant?
  private var lastOutput = ContinuousClock.now
  private var answerStatus = ExitStatus.success

  init(output: Output, signals: Signals, settings: CommandSettings) {
    self.output = output
    self.signals = signals
    self.settings = settings
    errors = ErrorRelay(output: output)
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
    if fullScreen.isOn { try pass(Array("\u{1B}[?1049l".utf8)) }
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
    try readOutput(of: child)
    if ready.contains(0) { try readKeys(for: child) }
    guard !fullScreen.isOn else { return keys = child.type(keys) }
    if phase == .answering { try settleHeldLines(of: child) }
    if phase == .editing { passKeys(to: child) }
    try answer?.show()
    try errors.advance(isAnswerOpen: answer != nil)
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
      watch.noteKeys()
      try answer?.handle(signal)
    case .childChanged: break
    }
  }

  // MARK: The program's output

  /// Returns whether there was any.
  @discardableResult
  private func readOutput(of child: Child) throws(CommandError) -> Bool {
    var bytes = child.read(from: child.terminal)
    var errorBytes = child.read(from: child.errors)
    // A password is not echoed, and then no newline may come.
    if phase == .submitted, !watch.isJustAfterKeys { phase = .answering }
    guard !bytes.isEmpty || !errorBytes.isEmpty else { return false }
    lastOutput = .now
    // Some editors write to standard error, and end their line there.
    if phase == .submitted, let end = errorBytes.firstIndex(of: Self.newline) {
      try errors.add(errorBytes[...end], isAnswerOpen: false)
      errorBytes.removeSubrange(...end)
      phase = .answering
    }
    if phase != .answering, !fullScreen.isOn { bytes = try passEditing(bytes, of: child) }
    heldLine += bytes
    try passFullScreen(of: child)
    if EscapeFilter.showsText(heldLine), !FullScreen.isAsked(by: heldLine) { fullScreen.noteText(of: child) }
    // A program may ask for the alternate screen a moment before it sets its modes.
    if !FullScreen.isAsked(by: heldLine) { try feed(count: PromptWatch.startOfPrompt(in: heldLine)) }
    heldError += errorBytes
    let holdsLine = phase == .answering && !fullScreen.isOn
    try showError(count: holdsLine ? heldError.lastIndex(of: Self.newline).map { $0 + 1 } ?? 0 : heldError.count)
    heldSince = heldLine.isEmpty && heldError.isEmpty ? nil : heldSince ?? .now
    return true
  }

  /// Passes on what a line editor has written, and returns the rest.
  private func passEditing(_ bytes: [UInt8], of child: Child) throws(CommandError) -> [UInt8] {
    guard phase == .editing else {
      let lineEnd = bytes.firstIndex(of: Self.newline).map { $0 + 1 }
      let echo = FullScreen.isAsked(by: Array(bytes[..<(lineEnd ?? bytes.count)])) ? 0 : lineEnd ?? bytes.count
      try pass(filter.filter(bytes[..<echo], as: .prompt))
      if lineEnd != nil || echo < bytes.count { phase = .answering }
      return Array(bytes[echo...])
    }
    let source = watch.source(ofOutputOf: child)
    let isText = source == .model && EscapeFilter.showsText(bytes)
    guard isText || FullScreen.isAsked(by: bytes) else {
      try pass(filter.filter(bytes, as: source == .editor ? .editor : .prompt))
      return []
    }
    phase = .answering
    guard isText, watch.isUnconfirmed else { return bytes }
    // It was no prompt, but the start of this line.
    try pass(Array("\r\u{1B}[K".utf8))
    return EscapeFilter.text(in: prompt) + bytes
  }

  /// Passes on the held bytes that a full-screen program has written.
  private func passFullScreen(of child: Child) throws(CommandError) {
    if !fullScreen.isOn {
      guard output.terminal != nil, fullScreen.start(if: heldLine, of: child) else { return }
      try finishAnswer(interrupted: false)
    }
    Platform.setTurnsNewlines(Platform.modes(of: child.terminal).turnsNewlines)
    let count = fullScreen.follow(heldLine)
    try pass(filter.filter(heldLine[..<count], as: .editor))
    heldLine.removeFirst(count)
    heldSince = nil
    guard !fullScreen.isOn else { return }
    Platform.setTurnsNewlines(true)
    // The program goes on to undo its other modes, and that is no text.
    let tidying = heldLine.prefix { $0 != Self.newline }
    guard !EscapeFilter.showsText(tidying) else { return }
    try pass(filter.filter(tidying, as: .editor))
    heldLine.removeFirst(tidying.count)
  }

  private func settleHeldLines(of child: Child) throws(CommandError) {
    try passFullScreen(of: child)
    guard !fullScreen.isOn else { return }
    let line = heldLine.isEmpty ? heldError : heldLine
    let quiet = ContinuousClock.now - lastOutput
    let needed = watch.silence(toWaitAfter: line, of: child, limits: (Self.lineWait, Self.promptWait))
    let mayBeMore = watch.looksLikePrompt(line) || FullScreen.isAsked(by: line)
    if needed.map({ quiet >= $0 }) == true || (!keys.isEmpty && quiet > Self.silence) {
      // What it wrote before it began to wait has to be sorted first.
      if try !readOutput(of: child) { try startEditing(child) }
    } else if let heldSince, .now - heldSince > (mayBeMore ? Self.silence : Self.lineWait) {
      try releaseHeldLines()
    }
  }

  private func startEditing(_ child: Child) throws(CommandError) {
    try finishAnswer(interrupted: false)
    watch.note(prompt: heldLine.isEmpty ? heldError : heldLine, of: child)
    fullScreen.noteText(of: child)
    try showError(count: heldError.count)
    try pass(filter.filter(heldLine, as: .prompt))
    prompt = Array(heldLine.reversed().prefix { $0 != Self.newline }.reversed())
    heldLine = []
    heldSince = nil
    phase = .editing
  }

  private func releaseHeldLines() throws(CommandError) {
    try feed(count: heldLine.count)
    try showError(count: heldError.count)
    heldSince = nil
  }

  private func feed(count: Int) throws(CommandError) {
    var text = filter.filter(heldLine.prefix(count), as: .text)[...]
    heldLine.removeFirst(count)
    if count > 0 { heldSince = nil }
    guard !text.isEmpty else { return }
    if answer == nil { answer = Answer(Turn(), output: output, settings: settings) }
    // An error that waits must come before the next block, so the text goes a line at a time until then.
    while errors.isWaiting, let end = text.firstIndex(of: Self.newline) {
      answer?.add(text[...end])
      text = text[(end + 1)...]
      try answer?.show(atOnce: true)
      try errors.advance(isAnswerOpen: true)
    }
    answer?.add(text)
  }

  private func finishAnswer(interrupted: Bool) throws(CommandError) {
    guard var last = answer.take() else { return }
    if interrupted {
      try last.interrupt()
    } else {
      last.endInput()
      try last.show(atOnce: true)
    }
    try errors.advance(isAnswerOpen: false)
    for notice in last.ending.notices + last.figures { output.report(notice) }
    if answerStatus == .success { answerStatus = last.ending.status }
  }

  /// The text that came before it is shown first.
  private func showError(count: Int) throws(CommandError) {
    guard count > 0 else { return }
    if !watch.looksLikePrompt(heldLine), !FullScreen.isAsked(by: heldLine) { try feed(count: heldLine.count) }
    try answer?.show(atOnce: true)
    try errors.add(heldError.prefix(count), isAnswerOpen: answer != nil)
    heldError.removeFirst(count)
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
      if fullScreen.isOn {
        keys.append(key)
      } else if key == Self.suspendKey {
        try handle(.suspend, for: child)
      } else if Self.urgentKeys.contains(key) {
        keys = []
        try interrupt(child, with: key)
      } else {
        keys.append(key)
      }
    }
  }

  private func interrupt(_ child: Child, with key: UInt8) throws(CommandError) {
    watch.noteKeys()
    guard phase == .answering else {
      _ = child.type([key])
      return phase = .submitted
    }
    // The next prompt may follow on the same line, and the words before it are the answer's.
    try releaseHeldLines()
    child.interrupt(with: key)
  }

  /// Passes one line at most, since an answer may come before the next.
  private func passKeys(to child: Child) {
    let isPaste = keys.starts(with: "\u{1B}[200~".utf8)
    let lineEnd = isPaste ? nil : keys.firstIndex { "\r\n\u{4}".utf8.contains($0) }.map { $0 + 1 }
    let line = Array(keys[..<(lineEnd ?? keys.count)])
    let unsent = child.type(line)
    keys = unsent + keys[line.count...]
    if !line.isEmpty { watch.noteKeys() }
    guard lineEnd != nil, unsent.isEmpty else { return }
    phase = .submitted
    lastOutput = .now
  }
}
