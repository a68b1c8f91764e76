import MDBytes
import StreamMarkdown

extension TextCollector {
  /// With less room than this, a phrase is better wrapped.
  private static let leastPhraseWidth = 16

  /// Adds a line of a call, whose subject takes the room that the rest leaves.
  ///
  /// - Parameter isComplete: Whether the call is over. Until then its path may be half of one, or its file unwritten.
  mutating func add(line: [Inline], of call: Section.CallLayout, width: Int?, isComplete: Bool) {
    let fullWidth = line.reduce(0) { $0 + $1.plainText.displayWidth }
    for inline in line {
      guard case .code(let subject) = inline, let kind = call.subjects[subject] else {
        add(inline)
        continue
      }
      let room = width.map { $0 - fullWidth + subject.displayWidth }
      let shown = room.map { fitted(subject, as: kind, to: $0) } ?? subject
      let address = kind == .path && isComplete ? style.files?.address(ofPath: subject) : nil
      shown.withBytes { add($0, in: RunContext(style: .code), linkingTo: address) }
    }
  }

  private func fitted(_ subject: String, as kind: Section.CallLayout.Subject, to room: Int) -> String {
    guard subject.displayWidth > room else { return subject }
    let dots = style.glyphs.ellipsis
    let cut: String
    switch kind {
    case .phrase:
      let width = max(room - dots.displayWidth, Self.leastPhraseWidth)
      cut = subject.prefix(Self.count(of: subject, within: width)) + dots
    case .path:
      let name = subject.split(separator: "/").last.map { String($0) } ?? subject
      let width = max(room - dots.displayWidth, name.displayWidth + 1)
      cut = dots + subject.suffix(Self.count(of: subject.reversed(), within: width))
    }
    return cut.displayWidth < subject.displayWidth ? cut : subject
  }

  private static func count(of characters: some Sequence<Character>, within width: Int) -> Int {
    var used = 0
    let fitting = characters.prefix { character in
      used += String(character).displayWidth
      return used <= width
    }
    return fitting.count
  }
}
