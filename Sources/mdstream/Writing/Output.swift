import MDBytes
import MDRender

/// Where the frames of all the inputs go: standard output or a pager, the file of `--save`, and the clipboard.
final class Output {
  private enum State {
    case blank, withinInput, betweenInputs
  }

  private static let bufferLimit = 1 << 16

  let terminal = Terminal()
  let form: Settings.Form
  /// Nil if the text is plain.
  let colors: ColorDepth?
  let saved: SavedCopy?
  /// Set if code is to be written or copied.
  let code: CodePicker?

  /// Whether either of those needs to see the answer.
  let makesCopies: Bool
  private let pager: Pager?
  private let closing: String
  private let copies: Bool
  @exclusivity(unchecked) private var buffer = ByteBuffer()
  @exclusivity(unchecked) private var state = State.blank
  /// Set once the output has failed while there is still a copy to make.
  private var failure: CommandError?

  init(settings: Settings) throws(CommandError) {
    let isStyled = (terminal != nil && !Capabilities.isDumb) || settings.usesColor ?? Capabilities.forcesColor
    form = settings.form ?? (isStyled ? .ansi : .plain)
    colors = form == .ansi && settings.usesColor != false ? Capabilities.colorDepth : nil
    copies = settings.copies
    code = form == .code || copies ? CodePicker(choice: settings.block) : nil
    pager = settings.usesPager && terminal != nil && settings.program.isEmpty ? try Pager() : nil
    saved = try settings.savePath.map { path throws(CommandError) in try SavedCopy(path: path) }
    makesCopies = saved != nil || code != nil
    closing = settings.isStandalone ? HTMLPage.closing : ""
    if settings.isStandalone {
      let name = settings.paths.first?.split(separator: "/").last.flatMap { $0 == "-" ? nil : String($0) }
      buffer.append(HTMLPage.opening(title: name ?? "Answer", options: settings.htmlOptions))
    }
  }

  var canRepaint: Bool { form == .ansi && terminal != nil && pager == nil && !Capabilities.isDumb }

  /// The descriptor whose reader may go away.
  var watched: Int32? { failure == nil ? (pager?.file ?? .standardOutput).descriptor : nil }

  /// - Parameter name: Shown above styled text.
  func startInput(named name: String? = nil) throws(CommandError) {
    if state == .withinInput { state = .betweenInputs }
    guard let name, colors != nil else { return }
    try write("\u{1B}[1;7m \(name.withVisibleControls) \u{1B}[0m\n")
    state = .betweenInputs
  }

  func write(_ frame: String) throws(CommandError) {
    try write { $0.append(frame) }
  }

  /// Lends the bytes that wait to be written, for `draw` to add to.
  @inline(__always) func write(_ draw: (inout ByteBuffer) -> Void) throws(CommandError) {
    let start = buffer.count
    draw(&buffer)
    if state != .withinInput, buffer.count > start { startWriting(at: start) }
    if buffer.count >= Self.bufferLimit { try flush() }
  }

  private func startWriting(at start: Int) {
    if state == .betweenInputs, [.ansi, .plain, .markdown].contains(form) { buffer.insert("\n", at: start) }
    state = .withinInput
  }

  func flush() throws(CommandError) {
    defer { buffer.removeAll() }
    guard failure == nil, !buffer.isEmpty else { return }
    do {
      try (pager?.start() ?? .standardOutput).write(buffer)
    } catch {
      try fail(with: error)
    }
  }

  /// Throws the error, unless the input still has to be read for a copy.
  func fail(with error: CommandError) throws(CommandError) {
    guard saved != nil || copies else { throw error }
    failure = error
  }

  /// A message waits for the pager, which would wipe it.
  func report(_ message: String) {
    if let pager { pager.heldMessages.append(message) } else { Command.report(message) }
  }

  /// Returns the status of the whole run, given that of its inputs.
  func close(after status: ExitStatus) throws(CommandError) -> ExitStatus {
    if form == .code { try write(code?.finish(showsControls: terminal != nil) ?? "") }
    try write(closing)
    try flush()
    if status == .success { saved?.add("", isLast: true) }
    if copies, !status.isSignal, let text = code?.clipboardText { try Clipboard.copy(text) }
    if let error = saved?.failure ?? failure, error.kind != .closedOutput { throw error }
    guard let absence = code?.absence, !status.isSignal else { return status }
    report(absence)
    return status == .success ? .failure : status
  }

  /// Gives the terminal back, once the reader has left the pager.
  func release() {
    terminal?.release()
    pager?.finish()
  }
}
