/// Judges from a program's terminal, and from the line that it has left unfinished, whether it waits for keys.
struct PromptWatch {
  private static let promptEnds = Set("> : ? $ # ] ) ❯ » ›".split(separator: " ").compactMap(\.first))
  private static let echoTime = Duration.milliseconds(200)

  /// The last prompt, by which a program is known that never leaves raw mode.
  private var lastPrompt: [UInt8] = []
  private var wasLineBuffered = true
  private var hasLineEditor = false
  /// Nil once the line has been ended.
  private var lastKeys: ContinuousClock.Instant?

  /// Whether an unfinished line is worth a longer wait.
  func looksLikePrompt(_ line: [UInt8]) -> Bool {
    var filter = EscapeFilter()
    let text = String(decoding: filter.filter(line, as: .text), as: UTF8.self)
    return endsInLastPrompt(line) || (text.hasSuffix(" ") && text.dropLast().last.map(Self.promptEnds.contains) == true)
  }

  mutating func noteMode(of child: Child) {
    if Platform.isLineBuffered(child.terminal) { wasLineBuffered = true }
  }

  func isWaiting(_ child: Child, after line: [UInt8]) -> Bool {
    guard child.takesKeys else { return false }
    if Platform.hasReader(child.terminal), Platform.isLineBuffered(child.terminal) { return true }
    guard !line.isEmpty, !Platform.isLineBuffered(child.terminal) else { return false }
    if endsInLastPrompt(line) { return true }
    return wasLineBuffered && (Self.editorStart(in: line) != nil || looksLikePrompt(line))
  }

  /// Whether output that comes at a prompt is its editor's. With none, only the echo of keys is.
  func mayBeEditing(_ child: Child) -> Bool {
    guard Platform.isLineBuffered(child.terminal) else { return true }
    return !hasLineEditor && lastKeys.map { .now - $0 < Self.echoTime } == true
  }

  mutating func noteKeys(endingLine: Bool) {
    lastKeys = endingLine ? nil : .now
  }

  mutating func note(prompt: [UInt8], of child: Child) {
    hasLineEditor = !Platform.isLineBuffered(child.terminal)
    // Before its own start, the line may hold the end of the editor before it.
    if !prompt.isEmpty { lastPrompt = Array(prompt[(Self.editorStart(in: prompt) ?? 0)...]) }
    wasLineBuffered = false
  }

  /// Where the last line starts, or the line in which an editor announces itself, whose prompt may have several.
  static func startOfPrompt(in bytes: [UInt8]) -> Int {
    bytes[..<(editorStart(in: bytes) ?? bytes.count)].lastIndex(of: UInt8(ascii: "\n")).map { $0 + 1 } ?? 0
  }

  private func endsInLastPrompt(_ line: [UInt8]) -> Bool {
    guard !lastPrompt.isEmpty else { return false }
    // An editor may have been seen to wait before it had written all of its prompt.
    return Self.editorStart(in: line).map { line[$0...].starts(with: lastPrompt) } ?? (line == lastPrompt)
  }

  private static func editorStart(in bytes: [UInt8]) -> Int? {
    bytes.indices.first { index in
      bytes[index] == 0x1B && ["[?2004h", "[6n"].contains { bytes[(index + 1)...].starts(with: $0.utf8) }
    }
  }
}
