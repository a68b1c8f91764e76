/// Judges from a program's terminal, and from the line that it has left unfinished, whether it waits for keys.
struct PromptWatch {
  /// Whose the output is that comes at a prompt.
  enum Source {
    /// It answers a key.
    case editor
    /// The user is within a line, and a line editor may be slow.
    case lateEditor
    case model
  }

  private static let promptEnds = Set("> : ? $ # ] ) ❯ » ›".split(separator: " ").compactMap(\.first))
  /// Bracketed paste, a request for the cursor's place, and how Node's `readline` clears its line.
  private static let editorSigns = ["[?2004h", "[6n", "[1G\u{1B}[0J"]
  private static let echoTime = Duration.milliseconds(200)

  /// The last prompt, by which a program is known that never leaves raw mode.
  private var lastPrompt: [UInt8] = []
  private var hasLineEditor = false
  /// Whether the editor has announced itself.
  private var isAnnounced = false
  /// Nil until a key has been typed at this prompt.
  private var lastKeys: ContinuousClock.Instant?

  /// Whether the prompt was a guess that no key has borne out.
  var isUnconfirmed: Bool { hasLineEditor && lastKeys == nil }

  var isJustAfterKeys: Bool { lastKeys.map { .now - $0 < Self.echoTime } == true }

  /// Whether an unfinished line is worth a longer wait.
  func looksLikePrompt(_ line: [UInt8]) -> Bool {
    let text = String(decoding: EscapeFilter.text(in: line), as: UTF8.self)
    let endsLikeOne = text.hasSuffix(" ") && text.dropLast().last.map(Self.promptEnds.contains) == true
    return endsLikeOne || (!line.isEmpty && line == lastPrompt) || Self.editorStart(in: line) != nil
  }

  /// How long the program has to be silent after this line to count as waiting. Nil if it does not seem to wait.
  func silence(toWaitAfter line: [UInt8], of child: Child, limits: (short: Duration, long: Duration)) -> Duration? {
    guard child.takesKeys else { return nil }
    if Platform.modes(of: child.terminal).isLineBuffered { return Platform.hasReader(child.terminal) ? .zero : nil }
    guard looksLikePrompt(line) else { return nil }
    // A program may keep raw mode while it answers, and a model's quote starts as a prompt does.
    return Self.editorStart(in: line) == nil ? limits.long : limits.short
  }

  /// Output that follows no key is text. With no line editor, only the echo of keys is not.
  func source(ofOutputOf child: Child) -> Source {
    let keepsItsMode = hasLineEditor != Platform.modes(of: child.terminal).isLineBuffered
    guard lastKeys != nil, keepsItsMode else { return .model }
    return isJustAfterKeys ? .editor : isAnnounced ? .lateEditor : .model
  }

  /// A change of the window's size is answered as a key is.
  mutating func noteKeys() {
    lastKeys = .now
  }

  mutating func note(prompt: [UInt8], of child: Child) {
    hasLineEditor = !Platform.modes(of: child.terminal).isLineBuffered
    isAnnounced = hasLineEditor && Self.editorStart(in: prompt) != nil
    lastKeys = nil
    if !prompt.isEmpty { lastPrompt = prompt }
  }

  /// Where the last line starts, or the line in which an editor announces itself, whose prompt may have several.
  static func startOfPrompt(in bytes: [UInt8]) -> Int {
    bytes[..<(editorStart(in: bytes) ?? bytes.count)].lastIndex(of: UInt8(ascii: "\n")).map { $0 + 1 } ?? 0
  }

  private static func editorStart(in bytes: [UInt8]) -> Int? {
    bytes.indices.first { index in
      bytes[index] == 0x1B && editorSigns.contains { bytes[(index + 1)...].starts(with: $0.utf8) }
    }
  }
}
