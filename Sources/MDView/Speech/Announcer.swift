import MDRender

/// Tells a screen reader what has arrived, a finished sentence at a time.
///
/// It leaves out the lines of code, reasoning and the user's own words, which the reader can still go to.
public struct Announcer: Sendable {
  /// A text with no end of a sentence is announced once it is this long, in UTF-16.
  private static let lengthLimit = 500

  private let options: Presentation.Options
  /// How much has been announced of each row that is still growing.
  private var announced: [Row.ID: Int] = [:]

  /// For the changes of this presentation from now on.
  public init(for presentation: Presentation) {
    options = presentation.options
  }

  /// What to say after an update, if anything.
  public mutating func announcement(of changes: Presentation.Changes) -> String? {
    let texts = changes.rowEdits.compactMap { text(of: $0) }.map { String($0.drop { $0 == " " }) }.filter {
      !$0.isEmpty
    }
    return texts.isEmpty ? nil : texts.joined(separator: "\n")
  }

  private mutating func text(of edit: Presentation.RowEdit) -> String? {
    let row = edit.row
    let earlier = announced.removeValue(forKey: row.id)
    guard edit.kind != .remove, let start = edit.kind == .insert ? 0 : earlier, Self.isSpoken(row) else { return nil }
    let isProse = row.content == .paragraph
    guard row.state == .growing else {
      if isProse { return row.runs(from: start).spoken(options) }
      return (row.phrases.map(options.translate) + [row.spokenText(options)]).filter { !$0.isEmpty }.joined(
        separator: ", ")
    }
    let finished = isProse ? Self.finishedSentences(of: row.runs(from: start)) : []
    announced[row.id] = start + finished.reduce(0) { $0 + $1.text.utf16Count }
    return finished.spoken(options)
  }

  private static func isSpoken(_ row: Row) -> Bool {
    if case .codeLine = row.content { return false }
    return !row.containers.contains { $0.kind == .reasoning || $0.kind == .user }
  }

  private static func finishedSentences(of runs: [Run]) -> [Run] {
    let isLong = runs.reduce(0) { $0 + $1.text.utf16Count } > lengthLimit
    var follower: Character?
    for index in runs.indices.reversed() {
      let text = runs[index].text
      let isProse = !runs[index].standsForOneThing && !runs[index].style.contains(.code)
      for position in text.indices.reversed() {
        // The point of `3.14` ends no sentence.
        let isBeforeSpace = follower?.isWhitespace == true
        let isStop = isLong || ".!?؟।".contains(text[position])
        let needsNoSpace = "。！？\u{2028}".contains(text[position])
        let endsSentence = needsNoSpace || (isStop && isBeforeSpace)
        if isProse, endsSentence { return runs[..<index] + [runs[index].with(text: String(text[...position]))] }
        follower = text[position]
      }
    }
    return isLong ? runs : []
  }
}

extension Row {
  /// The text from a UTF-16 offset on, at the cost of that text.
  fileprivate func runs(from offset: Int) -> [Run] {
    var wanted = body.length - offset
    var found: [Run] = []
    for run in runs.reversed() {
      guard wanted > 0 else { break }
      found.append(run.with(text: String(decoding: run.text.utf16.suffix(wanted), as: UTF16.self)))
      wanted -= run.text.utf16Count
    }
    return found.reversed()
  }
}
