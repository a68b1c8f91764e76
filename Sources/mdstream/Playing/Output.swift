import MDRender

/// Where the frames of all the inputs go: standard output, and the file of `--save`.
final class Output {
  private enum State {
    case blank, withinInput, betweenInputs
  }

  private static let bufferLimit = 1 << 16

  let terminal = Terminal()
  let form: Settings.Form
  /// Nil if the text is plain.
  let colors: ColorDepth?

  private let closing: String
  @exclusivity(unchecked) private var buffer: [UInt8] = []
  private var saveFile: File?
  private var saveError: CommandError?
  @exclusivity(unchecked) private var state = State.blank

  init(settings: Settings, inputPaths: [String]) throws(CommandError) {
    let wantsColor = settings.usesColor ?? Capabilities.wantsColor
    form = settings.form ?? ((terminal != nil && !Capabilities.isDumb) || wantsColor == true ? .ansi : .plain)
    colors = form == .ansi && wantsColor != false ? Capabilities.colorDepth : nil
    closing = settings.isStandalone ? HTMLPage.closing : ""
    if settings.isStandalone {
      let name = inputPaths.first?.split(separator: "/").last.flatMap { $0 == "-" ? nil : String($0) }
      buffer += HTMLPage.opening(title: name ?? "Answer", options: settings.htmlOptions).utf8
    }
    guard let path = settings.savePath else { return }
    let inputs = inputPaths.map { $0 == "-" ? Platform.facts(ofFile: 0) : Platform.facts(atPath: $0) }
    if let target = Platform.facts(atPath: path), target.isRegular,
      inputs.contains(where: { $0?.identity == target.identity })
    {
      throw CommandError("--save would overwrite the input \(path)")
    }
    saveFile = try File(path, forWriting: true)
  }

  var isSaving: Bool { saveFile != nil }

  func startInput() {
    if state == .withinInput { state = .betweenInputs }
  }

  func write(_ frame: String) throws(CommandError) {
    guard !frame.isEmpty else { return }
    if state != .withinInput { startWriting() }
    var frame = frame
    frame.withUTF8 { buffer += $0 }
    if buffer.count >= Self.bufferLimit { try flush() }
  }

  private func startWriting() {
    if state == .betweenInputs, [.ansi, .plain, .markdown].contains(form) { buffer += "\n".utf8 }
    state = .withinInput
  }

  func flush() throws(CommandError) {
    defer { buffer.removeAll(keepingCapacity: true) }
    try File.standardOutput.write(buffer)
  }

  /// A copy that cannot be saved does not stop the answer from being shown.
  func save(_ markdown: String) {
    do {
      try saveFile?.write(markdown)
    } catch {
      saveFile = nil
      saveError = error
    }
  }

  /// Returns a status if the copy is incomplete.
  func close() throws(CommandError) -> ExitStatus? {
    try write(closing)
    try flush()
    guard let saveError else { return nil }
    Command.report(saveError.message)
    return .badInput
  }
}
