import MDPlayback

/// Puts what a program writes to standard error in its place among the answer's text.
///
/// The block in hand may still change, and so cannot be left behind. Until it ends, the errors show below it as part of
/// the live region, and they are then written for good.
final class ErrorRelay {
  private static let sizeLimit = 1 << 16
  private static let shownLineCount = 6

  private let output: Output
  private var waiting: [UInt8] = []
  /// The end of the text that came before them.
  private var place: (section: Int, block: Int)?

  init(output: Output) {
    self.output = output
  }

  var isWaiting: Bool { !waiting.isEmpty }

  /// The text so far must have been shown.
  func add(_ bytes: some Collection<UInt8>, isAnswerOpen: Bool) throws(CommandError) {
    waiting += bytes
    let sections = output.playback.reply.snapshot().sections
    place = place ?? sections.last.map { (sections.endIndex - 1, $0.outline.endIndex) }
    try advance(isAnswerOpen: isAnswerOpen)
    guard isWaiting else { return }
    output.live?.footer = lastLines
    try output.redraw()
  }

  /// Writes the errors if the text before them has been written.
  func advance(isAnswerOpen: Bool) throws(CommandError) {
    let mustWait = isAnswerOpen && output.live != nil && !isPlacePassed && waiting.count < Self.sizeLimit
    guard isWaiting, !mustWait else { return }
    output.live?.footer = []
    if isAnswerOpen { try output.clear(showsPreview: output.terminal?.isInForeground != false) }
    try? File.standardError.write(waiting)
    waiting = []
    place = nil
    try output.redraw()
  }

  private var isPlacePassed: Bool {
    let sections = output.playback.reply.snapshot().sections
    guard let place, sections.indices.contains(place.section) else { return true }
    return sections[place.section].isComplete || sections[place.section].outline.sealedEndIndex >= place.block
  }

  /// Of a line that rewrites itself, as a progress bar does, the last version.
  private var lastLines: [String] {
    let lines = EscapeFilter.text(in: waiting).split(separator: UInt8(ascii: "\n")).suffix(Self.shownLineCount)
    return lines.compactMap { $0.split(separator: UInt8(ascii: "\r")).last }.map { String(decoding: $0, as: UTF8.self) }
  }
}
