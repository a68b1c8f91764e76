/// Sorts the escape sequences in what a program writes, however they are cut.
struct EscapeFilter {
  enum Policy {
    /// It may be a model's. Colours and a line editor's modes are dropped, and the renderer shows any other sequence.
    case text
    /// A prompt, which might yet be the end of a model's text. It can only style and edit its own rows.
    case prompt
    /// A line editor at work. All passes but the strings that set a title or the clipboard.
    case editor
    /// No sequence passes.
    case bare
  }

  private static let escape: UInt8 = 0x1B
  private static let sizeLimit = 4096
  private static let editorModes = ["?2004", "?1", "?1034", "?25", "?12", "?7"]

  /// The start of a sequence.
  private var held: [UInt8] = []
  /// How many rows a prompt has gone down, and so may go up again.
  private var rowCount = 0

  /// The bytes outside all sequences.
  static func text(in bytes: some Sequence<UInt8>) -> [UInt8] {
    var filter = EscapeFilter()
    return filter.filter(bytes, as: .bare)
  }

  static func showsText(_ bytes: some Sequence<UInt8>) -> Bool { text(in: bytes).contains { $0 > 0x20 } }

  mutating func filter(_ bytes: some Sequence<UInt8>, as policy: Policy) -> [UInt8] {
    var passed: [UInt8] = []
    if policy != .prompt { rowCount = 0 }
    for byte in bytes {
      guard byte == Self.escape || !held.isEmpty else {
        if byte == UInt8(ascii: "\n") { rowCount += 1 }
        if policy != .prompt || byte >= 0x20 || "\n\r\t\u{8}".utf8.contains(byte) { passed.append(byte) }
        continue
      }
      held.append(byte)
      guard isSequenceWhole else { continue }
      if passes(String(decoding: held.dropFirst(), as: UTF8.self), as: policy) { passed += held }
      held = []
    }
    return passed
  }

  private var isSequenceWhole: Bool {
    guard held.count > 1, let last = held.last else { return false }
    if held.count >= Self.sizeLimit || last == UInt8(ascii: "\n") { return true }
    if held[1] == UInt8(ascii: "[") { return held.count > 2 && !(0x20..<0x40).contains(last) }
    guard "]PX^_".utf8.contains(held[1]) else { return !(0x20..<0x30).contains(last) }
    return last == 0x07 || held.suffix(2).elementsEqual([Self.escape, UInt8(ascii: "\\")])
  }

  /// - Parameter sequence: Without its escape.
  private mutating func passes(_ sequence: String, as policy: Policy) -> Bool {
    let final = sequence.hasPrefix("[") ? sequence.last : nil
    let parameters = String(sequence.dropFirst().dropLast())
    let isMode =
      ["=", ">"].contains(sequence) || (["h", "l"].contains(final) && Self.editorModes.contains(parameters))
    let isStyle = final == "m" || sequence == "(B"
    switch policy {
    case .bare: return false
    case .text: return !isStyle && !isMode && final != "K"
    case .editor: return !sequence.contains("\u{1B}") && !"]PX^_".contains(sequence.first ?? "]")
    case .prompt where final == "A":
      rowCount -= Int(UInt16(parameters) ?? 1)
      return rowCount >= 0 && parameters.count < 4
    case .prompt:
      return isStyle || isMode || ["K", "C", "D", "G"].contains(final) || ["[J", "[0J", "[6n"].contains(sequence)
    }
  }
}
