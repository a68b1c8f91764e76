import MDBytes
import StreamMarkdown
import StreamWire

/// Turns the think tags at the very start of an answer into reasoning, however the text is cut.
struct ThinkTagSplitter: Sendable {
  private enum State: Equatable {
    /// Before a tag, or before the answer.
    case between
    case inside(closers: [[UInt8]], isReasoning: Bool)
    case done
  }

  private static let leadingSpaceLimit = 16
  private static let prefixLimit = 12

  /// The bytes of the tags, and of the white space around them, which belong to no part.
  private(set) var consumedCount = 0
  private let tags: [Dialect.ThinkTag]
  private var state: State
  private var hasSeenTag = false
  private var held: [UInt8] = []

  init(dialect: Dialect) {
    tags =
      dialect.rules.contains(.thinkTags) ? dialect.thinkTags.filter { !$0.opener.isEmpty && !$0.closer.isEmpty } : []
    state = tags.isEmpty ? .done : .between
  }

  var isDone: Bool {
    if case .done = state { true } else { false }
  }
  var heldCount: Int { held.count }

  /// - Parameter isAtStart: Whether the next text starts an answer.
  mutating func restart(isAtStart: Bool = true) {
    consume(held.count)
    hasSeenTag = false
    state = isAtStart && !tags.isEmpty ? .between : .done
  }

  mutating func split(_ text: String) -> [WireEvent] {
    // Most answers show at their first letter that they start with no tag.
    if state == .between, held.isEmpty, !hasSeenTag, !mayStartTag(text) {
      state = .done
      return [.text(text)]
    }
    held += text.utf8
    var events: [WireEvent] = []
    while !held.isEmpty {
      let before = state
      switch state {
      case .between: readOpener()
      case .inside(let closers, let isReasoning): read(upTo: closers, isReasoning: isReasoning, into: &events)
      case .done: events.append(.text(held.takeString()))
      }
      if state == before { break }
    }
    return events
  }

  /// Gives up waiting for the rest of a tag.
  mutating func flush() -> [WireEvent] {
    guard !held.isEmpty else { return [] }
    if case .inside(_, isReasoning: true) = state { return [.reasoning(held.takeString())] }
    if state == .between { state = .done }
    return [.text(held.takeString())]
  }

  private func mayStartTag(_ text: String) -> Bool {
    guard let first = text.utf8.first, !first.isWhitespace, first != byteOrderMark[0] else { return true }
    return tags.contains { $0.opener.utf8.first == first } || first == "<"
  }

  private mutating func readOpener() {
    if hasSeenTag { consume(held.skipping(from: 0) { $0.isWhitespace }) }
    let start = held.skipping(from: held.starts(with: byteOrderMark) ? byteOrderMark.count : 0) { $0.isWhitespace }
    let text = held[start...]
    let name = text.dropFirst().prefix { $0.isAlphanumeric || $0 == "_" }
    let mayHavePrefix = text.has("<", at: start) && name.count < Self.prefixLimit
    let prefix = mayHavePrefix && text.has(":", at: name.endIndex) ? held[name.startIndex...name.endIndex] : []
    let candidates = tags.filter { hasSeenTag || $0.role != .answerAfterReasoning }
    let found = candidates.filter { text.starts(with: Self.spelling(of: $0.opener, prefix: prefix)) }
    guard start <= Self.leadingSpaceLimit else { return state = .done }
    guard let tag = found.first else {
      let mayGrow = candidates.contains { Self.spelling(of: $0.opener, prefix: prefix).starts(with: text) }
      if !mayGrow, !(mayHavePrefix && name.endIndex == text.endIndex) { state = .done }
      return
    }
    state = .inside(
      closers: found.map { Self.spelling(of: $0.closer, prefix: prefix) }, isReasoning: tag.role == .reasoning)
    hasSeenTag = true
    consume(start + Self.spelling(of: tag.opener, prefix: prefix).count)
  }

  private static func spelling(of tag: String, prefix: ArraySlice<UInt8>) -> [UInt8] {
    var bytes = Array(tag.utf8)
    if bytes.has("<", at: 0) { bytes.insert(contentsOf: prefix, at: bytes.has("/", at: 1) ? 2 : 1) }
    return bytes
  }

  private mutating func read(upTo closers: [[UInt8]], isReasoning: Bool, into events: inout [WireEvent]) {
    let end = held.indices.first { index in closers.contains { $0.starts(with: held[index...].prefix($0.count)) } }
    let text = String(bytes: held[..<(end ?? held.count)])
    held.removeFirst(end ?? held.count)
    events.append(isReasoning ? .reasoning(text) : .text(text))
    guard let closer = closers.first(where: { held.starts(with: $0) }) else { return }
    consume(closer.count)
    state = .between
    events.append(.partEnd)
  }

  private mutating func consume(_ count: Int) {
    held.removeFirst(count)
    consumedCount += count
  }
}
