import MDBytes

extension LineRule {
  /// An underline that is too short, or stands under a sentence or several lines, is a rule or plain text.
  static let strictSetext = LineRule(name: .strictSetext, stage: .text, triggers: [.start("-=")]) { line, context in
    let start = context.prefix.first
    guard line.text[start].isAny(of: "-="), let paragraph = context.paragraph, context.continuesContainers,
      !context.prefix.isIndented
    else { return }
    let marker = line.text[start]
    let text = line.text[start...].withoutEndSpace
    let isTitle = paragraph.lineCount == 1 && !(paragraph.endsInSentence && marker == "-")
    guard text.allSatisfy({ $0 == marker }), !isTitle || text.count < 3 else { return }
    if marker == "-", text.count >= 3 {
      line.text.replaceSubrange(text.indices, with: text.map { _ in UInt8(ascii: "_") })
    } else {
      line.insert(Mark.shield.bytes, at: start)
    }
  }
}
