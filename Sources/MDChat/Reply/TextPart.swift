import MDBytes
import MDRender
import StreamMarkdown

/// The part that text or reasoning is added to. It is kept out of the list of parts, so that a delta copies none.
struct TextPart: Sendable {
  enum Channel { case text, reasoning }

  /// They are boxed, since each frame looks at the part, and a look would otherwise copy them all.
  private struct Fields {
    let index: Int
    let channel: Channel
    let author: Reply.Author
    let header: Section.Header
    var stream: MarkdownStream
    var source = Boxed(wrappedValue: ChunkedText())
    var isEnded = false
    var isJSON = false
    var lastByte = UInt8.newline
  }

  @Boxed private var fields: Fields

  /// - Parameter sectionID: The index, unless the text is being written anew.
  init(index: Int, sectionID: Int, channel: Channel, author: Reply.Author, stream: MarkdownStream) {
    let isAnswer = channel == .text
    let header = Section.Header(
      id: sectionID, role: isAnswer ? .answer : .aside, label: isAnswer ? author.label : "Reasoning")
    fields = Fields(index: index, channel: channel, author: author, header: header, stream: stream)
  }

  var index: Int { fields.index }
  var sectionID: Int { fields.header.id }
  var channel: Channel { fields.channel }
  var author: Reply.Author { fields.author }
  var source: ChunkedText { fields.source.wrappedValue }

  var stream: MarkdownStream {
    get { fields.stream }
    _modify { yield &fields.stream }
  }

  /// Set when the server has ended the part with a span open: whether that keeps its style depends on the next event.
  var isEnded: Bool {
    get { fields.isEnded }
    set { fields.isEnded = newValue }
  }

  @inline(__always) var version: Boxed<StreamVersion> { fields.stream.current }

  /// How many of its bytes lie past the safe prefix.
  @inline(__always) var unsafeCount: Int { fields.stream.receivedCount - fields.stream.safePrefix }

  @inline(__always) func takesMore(of channel: Channel) -> Bool { channel == fields.channel && !fields.isEnded }

  var part: Reply.Part {
    let markdown = Reply.Markdown(
      blocks: stream.blocks, text: source, isCutOff: stream.cutOffset != nil, isJSON: fields.isJSON)
    return Reply.Part(
      id: index, author: author, content: channel == .text ? .text(markdown) : .reasoning(markdown),
      isComplete: stream.isFinished)
  }

  @inline(__always) var section: Section {
    var section = Section(fields.stream.current, header: fields.header, source: fields.source)
    section.isDelegated = author.isSubagent
    return section
  }

  /// Whether it is text that has stopped within a sentence, a fence or a table, so that more of it must be coming.
  var isUnfinishedAnswer: Bool {
    guard channel == .text, !isEnded else { return false }
    var block = version.wrappedValue.outline.last
    while let open = block, !open.isSealed {
      switch open.kind {
      case .code, .table: return true
      default: block = open.children.last
      }
    }
    return fields.lastByte.isAlphanumeric || fields.lastByte.isAny(of: " ,*`[(")
  }

  /// Whether some of it can change no more, and so may have been printed.
  var isPartlySealed: Bool { fields.stream.safePrefix > 0 }

  /// Whether what comes next belongs to a fence or a span of code.
  var endsInCode: Bool {
    guard let leaf = stream.blocks.openLeaf, !leaf.isSealed else { return false }
    guard case .code = leaf.inlines.last else { return leaf.hasOpenFence }
    return !fields.lastByte.isAny(of: "`\n")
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
    func append(_ bytes: Bytes, to fields: inout Fields) {
      fields.stream.add(bytes)
      fields.lastByte = bytes.last ?? fields.lastByte
      fields.source.wrappedValue.append(bytes, of: text)
    }
    text.withBytes { append($0, to: &fields) }
  }

  mutating func releaseSource() {
    fields.source.wrappedValue.release()
  }

  func source(droppingLast count: Int) -> String { source.string.withBytes { String(bytes: $0.dropLast(count)) } }

  /// Takes back its last bytes. Returns false, changing nothing, if the stream may have sealed some of them.
  mutating func retract(_ count: Int) -> Bool {
    guard stream.retract(from: stream.receivedCount - count) else { return false }
    fields.source = Boxed(wrappedValue: ChunkedText(source(droppingLast: count)))
    return true
  }

  /// Shows JSON as code, in a fence that nothing in it can close. Its source stays as it came.
  mutating func append(json: String) {
    let fence = String(repeating: "`", count: max(3, 1 + json.longestRunOfBackticks))
    stream.append("\(fence)json\n")
    stream.append(json.utf8.dropFirst(json.unicodeScalars.first == "\u{FEFF}" ? 3 : 0))
    fields.source.wrappedValue.append(json)
    fields.isJSON = true
  }
}
