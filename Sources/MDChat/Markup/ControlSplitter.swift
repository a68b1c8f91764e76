import MDBytes
import StreamMarkdown
import StreamWire

/// Takes a model's control markup out of its text, however that is cut: think tags, calls and end tokens.
///
/// It holds back what may be such markup until the bytes after it tell, and gives all else to the list of parts. An
/// answer that talks about the markup has it among words or in code, and keeps it.
struct ControlSplitter: Sendable {
  enum State: Equatable {
    /// Before a tag, or before the answer.
    case between
    case inside(tags: [Spelling], isReasoning: Bool)
    case answer
  }

  /// A tag as this model writes it.
  struct Spelling: Equatable {
    let opener: [UInt8]
    let closer: [UInt8]
  }

  /// How many of the held bytes a step has dealt with. Nil if it needs more.
  typealias Step = Int?

  /// Up to this size, a look at each byte costs less than a search.
  private static let shortSize = 16

  /// The bytes of the markup, and of the white space around it, which belong to no part.
  var consumedCount = 0
  /// What has been taken out, of the kinds that a server should have kept back.
  var leaks: [String] = []
  let markers: Markers
  var state = State.between
  var hasSeenTag = false
  /// Whether the text has an opener that was left in it, so that a closer is not alone.
  var hasMention = false
  /// A tag that starts the text and seemed to be its subject, or that is a plain word.
  var doubtfulTag: Spelling?
  /// The last bytes of the open part, the latest lowest.
  var tail = UInt64(UInt8.newline)
  /// How far the held bytes have been searched for the end of a call.
  var searchedCount = 0
  var callCount = 0
  /// Whether some of the open text had been sealed before the delta in hand, and so may have been printed.
  var wasSealed = false
  /// Set while no more text can be waited for.
  var isFlushing = false
  private var held: [UInt8] = []

  init(dialect: Dialect) {
    markers = Markers.of(dialect)
    restart()
  }

  var heldCount: Int { held.count }
  /// Whether all the text so far has gone to the open part as it came.
  var isPlain: Bool { state == .answer && held.isEmpty }

  /// - Parameter isAtStart: Whether the next text starts an answer.
  mutating func restart(isAtStart: Bool = true) {
    consumedCount += held.take().count
    (hasSeenTag, hasMention, doubtfulTag, searchedCount) = (false, false, nil, 0)
    tail = UInt64(UInt8.newline)
    state = isAtStart && !markers.thinkTags.isEmpty ? .between : .answer
  }

  @inline(__always) mutating func read(_ text: String, into list: inout PartList) {
    if case .between = state, held.isEmpty, !hasSeenTag { lookForOpener(in: text) }
    guard case .answer = state, held.isEmpty, doubtfulTag == nil, text.withBytes({ passes($0) }) else {
      return split(text, into: &list)
    }
    list.add(text, as: .text)
  }

  /// Gives up waiting for more.
  mutating func flush(into list: inout PartList) {
    isFlushing = true
    if !held.isEmpty { split("", into: &list) }
    isFlushing = false
    tail = UInt64(UInt8.newline)
  }

  /// Gives bytes to the open part, or starts one.
  mutating func emit(_ text: Bytes, as channel: TextPart.Channel = .text, into list: inout PartList) {
    noteEnd(of: text)
    list.add(String(bytes: text), as: channel)
  }

  /// The byte so many places before an index of the held bytes, which may lie in what has been given out.
  func byte(_ distance: Int, before index: Int, in text: Bytes) -> UInt8 {
    distance <= index ? text[index - distance] : UInt8(truncatingIfNeeded: tail >> (8 * (distance - index - 1)))
  }

  @inline(__always) private mutating func passes(_ text: Bytes) -> Bool {
    let isPlainDelta = text.count <= Self.shortSize && !text.contains { markers.mayStart(with: $0) }
    guard isPlainDelta || markers.first(in: text) == nil else { return false }
    noteEnd(of: text)
    return true
  }

  @inline(__always) private mutating func noteEnd(of text: Bytes) {
    for index in max(0, text.count - 8)..<text.count { tail = tail &<< 8 | UInt64(text[index]) }
  }

  /// Starts the answer if the text does, which then needs no copy.
  @inline(never) private mutating func lookForOpener(in text: String) {
    var trial = self
    if text.withBytes({ trial.readOpener($0) }) == 0 { self = trial }
  }

  @inline(never) private mutating func split(_ text: String, into list: inout PartList) {
    wasSealed = list.open?.isPartlySealed == true
    var bytes = held.take()
    bytes += text.utf8
    var start = 0
    bytes.withUnsafeBufferPointer { bytes in
      while start < bytes.count, let count = step(bytes.part(start...), into: &list) { start += count }
    }
    bytes.removeFirst(start)
    held = bytes
  }

  private mutating func step(_ text: Bytes, into list: inout PartList) -> Step {
    switch state {
    case .between: readOpener(text)
    case .inside(let tags, let isReasoning): read(text, within: tags, isReasoning: isReasoning, into: &list)
    case .answer: readAnswer(text, into: &list)
    }
  }
}
