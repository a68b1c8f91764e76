import MDRender

/// Tells a screen reader what has arrived, in order and a finished sentence at a time.
///
/// It also says when a reply waits, reconnects, fails or ends, and what changes on a card. It leaves out history, the
/// lines of code, reasoning and the user's own words, which the reader can still go to.
public struct Announcer: Sendable {
  /// A row that is still growing, and how much of it has been announced.
  private struct Open {
    var row: Row
    var length = 0
    var isSaid = false
  }

  /// A text with no end of a sentence is announced once it is this long, in UTF-16.
  private static let lengthLimit = 500

  private let options: Presentation.Options
  /// In the order in which they came.
  private var open: [Open] = []

  /// For the changes of this presentation from now on.
  public init(for presentation: Presentation) {
    options = presentation.options
  }

  /// What to say after an update, if anything.
  public mutating func announcement(of changes: Presentation.Changes) -> String? {
    let texts = changes.rowEdits.flatMap { self.texts(of: $0) }.map { String($0.drop { $0 == " " }) }.filter {
      !$0.isEmpty
    }
    return texts.isEmpty ? nil : texts.joined(separator: "\n")
  }

  private mutating func texts(of edit: Presentation.RowEdit) -> [String] {
    let row = edit.row
    if edit.kind == .remove { open.removeAll { $0.row.id == row.id } }
    guard edit.kind != .remove, !edit.isHistory, Self.isSpoken(row) else { return [] }
    if let facts = row.facts(options) {
      let known = edit.previous?.facts(options) ?? []
      return facts.filter { !known.contains($0) }
    }
    if edit.kind == .insert { open.append(Open(row: row)) }
    guard let index = open.lastIndex(where: { $0.row.id == row.id }) else { return [] }
    open[index].row = row
    let text = nextText(ofOpenAt: index, isWhole: row.state != .growing)
    // A row may count as growing though the text has gone on below it.
    let earlier = text.isEmpty ? [] : (0..<index).filter { open[$0].row.id.message == row.id.message }
    let texts = earlier.map { nextText(ofOpenAt: $0, isWhole: true) } + [text]
    if row.state != .growing { open.remove(at: index) }
    return texts
  }

  private mutating func nextText(ofOpenAt index: Int, isWhole: Bool) -> String {
    let row = open[index].row
    guard !open[index].isSaid else { return "" }
    guard row.content == .paragraph else {
      guard isWhole else { return "" }
      open[index].isSaid = true
      return (row.phrases.map(options.translate) + [row.spokenText(options)]).filter { !$0.isEmpty }.joined(
        separator: ", ")
    }
    let rest = row.runs(from: open[index].length)
    let finished = isWhole ? rest : Self.finishedSentences(of: rest)
    open[index].length += finished.reduce(0) { $0 + $1.text.utf16Count }
    return finished.spoken(options)
  }

  private static func isSpoken(_ row: Row) -> Bool {
    if case .codeLine = row.content { return false }
    return row.content.role == .status || !row.containers.contains { $0.kind == .reasoning || $0.kind == .user }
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
