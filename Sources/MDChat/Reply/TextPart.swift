import MDBytes
import MDRender
import StreamMarkdown

/// The part that text or reasoning is added to. It is kept out of the list of parts, so that a delta copies none.
struct TextPart: Sendable {
  enum Channel { case text, reasoning }

  let index: Int
  /// The index, unless the text has been written anew.
  let sectionID: Int
  let channel: Channel
  let author: Reply.Author
  var stream: MarkdownStream
  var source = ChunkedText()
  /// Set when the server has ended the part with a span open: whether that keeps its style depends on the next event.
  var isEnded = false
  var isJSON = false
  var lastByte = UInt8.newline

  var part: Reply.Part {
    let markdown = Reply.Markdown(
      blocks: stream.blocks, text: source, isCutOff: stream.cutOffset != nil, isJSON: isJSON)
    return Reply.Part(
      id: index, author: author, content: channel == .text ? .text(markdown) : .reasoning(markdown),
      isComplete: stream.isFinished)
  }

  @inline(__always) var section: Section {
    let label = channel == .text ? author.label : "Reasoning"
    var section = Section(
      stream, id: sectionID, role: channel == .text ? .answer : .aside, label: label, source: source)
    section.isDelegated = author.isSubagent
    return section
  }

  /// Whether it is text that has stopped within a sentence, a fence or a table, so that more of it must be coming.
  var isUnfinishedAnswer: Bool {
    guard channel == .text, !isEnded else { return false }
    var block = stream.blocks.last
    while let open = block, !open.isSealed {
      switch open.kind {
      case .code, .table: return true
      default: block = open.children.last
      }
    }
    return lastByte.isAlphanumeric || lastByte.isAny(of: " ,*`[(")
  }

  /// Whether it would end differently if it were interrupted.
  var hasOpenSpan: Bool {
    var whole = stream
    var cut = stream
    whole.finish()
    cut.finish(interrupted: true)
    return whole.blocks.last != cut.blocks.last
  }

  mutating func append(_ text: String) {
    stream.add(text)
    lastByte = text.withBytes { $0.last } ?? lastByte
    source.append(text)
  }

  func source(droppingLast count: Int) -> String { source.string.withBytes { String(bytes: $0.dropLast(count)) } }

  /// Takes back its last bytes. Returns false, changing nothing, if the stream may have sealed some of them.
  mutating func retract(_ count: Int) -> Bool {
    guard stream.retract(from: stream.receivedCount - count) else { return false }
    source = ChunkedText(source(droppingLast: count))
    return true
  }

  /// Shows JSON as code, in a fence that nothing in it can close. Its source stays as it came.
  mutating func append(json: String) {
    let fence = String(repeating: "`", count: max(3, 1 + json.longestRunOfBackticks))
    stream.append("\(fence)json\n")
    stream.append(json.utf8.dropFirst(json.unicodeScalars.first == "\u{FEFF}" ? 3 : 0))
    source.append(json)
    isJSON = true
  }
}
