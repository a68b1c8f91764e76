import MDBytes
import MDPlayback
import MDRender

/// Takes the frames of all the inputs to standard output or a pager, to the file of `--save`, and to the clipboard.
final class Output {
  let terminal = Terminal()
  let playback: Playback
  let browser: Browser
  /// The folder of the file that is being shown, where its relative links start.
  var inputFolder: String?

  private let pager: Pager?
  private let saved: (file: SavedCopy, markdown: Playback.Copy)?
  /// What picks the code for the clipboard. Unless it is the output's own form, it runs as a copy that is not written.
  private let clipboard: CodeForm?
  private let pickerCopy: Playback.Copy?
  /// Set once the output has failed.
  private var failure: CommandError?

  init(settings: CommandSettings) throws(CommandError) {
    var chosen = settings.playback
    let copiesBesideOutput = settings.copies && chosen.form != .code
    let picker = copiesBesideOutput ? CodeForm(choice: chosen.takeBlock(), showsControls: false) : nil
    let usesPager = settings.usesPager && terminal != nil && settings.program.isEmpty
    let name = settings.paths.first?.split(separator: "/").last.flatMap { $0 == "-" ? nil : String($0) }
    let settled: (settings: Settings, form: any Form)
    do {
      let destination = Self.destination(terminal, usesPager: usesPager)
      settled = try chosen.settled(for: destination, title: name ?? "Answer") { "--" + $0 }
    } catch {
      throw CommandError(error.message)
    }
    pager = usesPager ? try Pager() : nil
    saved = try settings.savePath.map { path throws(CommandError) in
      (try SavedCopy(path: path), Playback.Copy(RendererForm(markdownShowingControls: false)))
    }
    clipboard = settings.copies ? picker ?? settled.form as? CodeForm : nil
    pickerCopy = picker.map(Playback.Copy.init)
    let copies = [saved?.markdown, pickerCopy].compactMap(\.self)
    playback = Playback(settings: settled.settings, form: settled.form, copies: copies)
    browser = Browser(playback: playback, selection: settings.selection)
    browser.findFiles = { [unowned self] in FileLinks(folder: inputFolder, locate: FileFinder().locate) }
    playback.onFullOutput = { [unowned self] in write() }
  }

  /// Set while the input in hand is live.
  var live: LiveScreen? { (playback.form as? TextForm)?.live }

  /// The descriptor whose reader may go away.
  var watched: Int32? { failure == nil ? (pager?.file ?? .standardOutput).descriptor : nil }

  func begin(_ turn: Turn) {
    var turn = turn
    turn.files = browser.findFiles()
    resize()
    playback.begin(turn)
    if terminal?.isInForeground == false { _ = live?.clear(showsPreview: false) }
  }

  func resize() {
    if let terminal { (playback.form as? TextForm)?.resize(to: terminal.size) }
  }

  /// Writes a frame, if anything has changed.
  func draw() throws(CommandError) {
    playback.draw()
    try flush()
  }

  /// Draws the live region for the terminal as it is now.
  func redraw() throws(CommandError) {
    playback.invalidate()
    try draw()
  }

  /// Erases the live region, and says whether it may come back.
  func clear(showsPreview: Bool) throws(CommandError) {
    playback.output.append(live?.clear(showsPreview: showsPreview) ?? "")
    try flush()
  }

  func flush() throws(CommandError) {
    write()
    if let failure { try fail(with: failure) }
  }

  /// Throws the error, unless the input still has to be read for a copy.
  func fail(with error: CommandError) throws(CommandError) {
    guard saved != nil || clipboard != nil else { throw error }
    failure = error
  }

  /// A message waits for the pager, which would wipe it.
  func report(_ message: String) {
    if let pager { pager.heldMessages.append(message) } else { Command.report(message) }
  }

  /// Returns the status of the whole run, given that of its inputs.
  func close(after status: ExitStatus) throws(CommandError) -> ExitStatus {
    let formsLack = playback.close()
    let lack = browser.lack ?? formsLack
    try flush()
    if let file = saved?.file, file.isUntouched { report("there was no text to save, so \(file.path) is as it was") }
    if !status.isSignal, let text = clipboard?.clipboardText { try Clipboard.copy(text) }
    if let error = saved?.file.failure ?? failure, error.kind != .closedOutput { throw error }
    guard let lack, !status.isSignal else { return status }
    report(lack.message)
    return status == .success ? ExitStatus(code: lack.status.rawValue) : status
  }

  /// Gives the terminal back, once the reader has left the pager.
  func release() {
    terminal?.release()
    pager?.finish()
  }

  private static func destination(_ terminal: Terminal?, usesPager: Bool) -> Destination {
    var destination = Destination()
    destination.capabilities = Terminal.capabilities
    destination.isTerminal = terminal != nil
    destination.mayRepaint = !usesPager
    if terminal == nil, destination.capabilities.columns == nil {
      destination.capabilities.columns = Terminal.controllingColumns
    }
    return destination
  }

  private func write() {
    if let saved { saved.file.add(saved.markdown.output.takeString()) }
    pickerCopy?.output.removeAll()
    defer { playback.output.removeAll() }
    guard failure == nil, !playback.output.isEmpty else { return }
    if playback.isLive { terminal?.claim() }
    do {
      try (pager?.start() ?? .standardOutput).write(playback.output)
    } catch {
      failure = error
    }
  }
}
