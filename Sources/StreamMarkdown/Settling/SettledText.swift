/// The start of a long open paragraph, whose spans later text cannot change, so that it has left the window.
///
/// In the window, a line with one letter stands in for it. Text settles at checkpoints that depend on the bytes
/// alone, so a long paragraph's inlines come in the same pieces however it arrived.
struct SettledText: Sendable {
  /// A run of lines with no blank one has a checkpoint after each so many bytes.
  static let checkpointInterval = 1024
  static let standIn = UInt8(ascii: "x")
  /// The stand-in's text and its break.
  static let standInInlineCount = 2

  /// The source offset of the paragraph's first line.
  let lineOffset: Int
  var inlines = SharedList<Inline>()
  /// To be parsed again if a definition comes late.
  var segments = SharedList<Segment>()
  var hasUnresolvedReference = false
}

/// A stretch of a leaf that is parsed by itself. Most leaves are one.
struct Segment: Sendable {
  var text: LeafText
  /// Where it lies in the source, near enough to put the uses of a definition in order.
  var offset: Int
  /// Whether a stand-in comes before or after the text.
  var continuesEarlier = false
  var isContinued = false
  /// The labels in it that no definition has resolved.
  var openKeys: [String] = []

  /// The inlines of the parsed text, without those of the stand-ins.
  func trimming(_ inlines: [Inline]) -> [Inline] {
    var inlines = continuesEarlier ? Array(inlines.dropFirst(SettledText.standInInlineCount)) : inlines
    guard isContinued, case .text(let text) = inlines.last else { return inlines }
    inlines.removeLast()
    if text.utf8.count > 1 { inlines.append(.text(String(decoding: text.utf8.dropLast(), as: UTF8.self))) }
    return inlines
  }
}
