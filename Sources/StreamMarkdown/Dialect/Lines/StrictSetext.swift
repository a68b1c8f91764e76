import MDBytes

extension LineRules {
  /// An underline that is too short, or stands under several lines, is a rule or plain text.
  func refuseUnderline(_ line: inout SourceLine) {
    guard let paragraph, continuesContainers, !prefix.isIndented else { return }
    let text = line.text[prefix.first...].droppingLast(while: \.isSpaceOrTab)
    guard let marker = text.first, marker == "-" || marker == "=", text.allSatisfy({ $0 == marker }),
      paragraph.lineCount > 1 || text.count < 3
    else { return }
    if marker == "-", text.count >= 3 {
      line.text.replaceSubrange(text.indices, with: text.map { _ in UInt8(ascii: "_") })
    } else {
      line.insert(Mark.shield.bytes, at: prefix.first)
    }
  }
}
