import MDBytes

extension Block.Alert {
  /// `[!NOTE]` and its kin, in upper case.
  var tag: [UInt8] { Array("[!\(rawValue.uppercased())]".utf8) }
}

extension LineRule {
  static let alerts = LineRule(name: .alerts, stage: .text, triggers: [.start("[")]) { line, context in
    context.openAlert(&line)
  }
}

extension LineRules {
  /// Takes the tag out of a line that opens a quote with one, and notes it in the line's place.
  fileprivate mutating func openAlert(_ line: inout SourceLine) {
    guard let quote = prefix.opened.last, quote.kind == .quote else { return }
    // Only an item numbered 1 can interrupt a paragraph.
    let interruptsWithNumber = paragraph != nil && continuesContainers && prefix.opened[0].kind == .numberedItem
    if interruptsWithNumber, !line.text.has("1.", at: prefix.first), !line.text.has("1)", at: prefix.first) { return }
    let end = line.text.skipping(from: prefix.textStart) { !$0.isSpaceOrTab }
    let word = line.text[prefix.textStart..<end].map { $0.uppercased }
    guard word.has("[!", at: 0), let alert = Block.Alert.allCases.first(where: { $0.tag == word }) else { return }
    line.replace(prefix.textStart..<line.text.skipping(from: end) { $0.isSpaceOrTab }, with: [])
    line.place.quote = (.alert(alert), quote.markerIndex)
    readPrefix(of: line)
    limitDepth(of: &line)
  }
}
