import MDBytes
import StreamWire

/// Turns `<think>…</think>` at the very start of an answer into reasoning, however the text is cut.
struct ThinkTagSplitter: Sendable {
  private enum State { case atStart, thinking, afterThinking, done }

  private static let opener = Array("<think>".utf8)
  private static let closer = Array("</think>".utf8)
  private static let leadingSpaceLimit = 16

  /// The bytes of the tags, and of the white space around them, which belong to no part.
  private(set) var consumedCount = 0
  private var state: State
  private var held: [UInt8] = []

  init(isOn: Bool) {
    state = isOn ? .atStart : .done
  }

  var isDone: Bool { state == .done }
  var heldCount: Int { held.count }

  mutating func restart(isOn: Bool) {
    consume(held.count)
    state = isOn ? .atStart : .done
  }

  mutating func split(_ text: String) -> [WireEvent] {
    held += text.utf8
    if state == .atStart { readStart() }
    var events = state == .thinking ? readThought() : []
    if state == .afterThinking {
      consume(held.skipping(from: 0, while: \.isWhitespace))
      if !held.isEmpty { state = .done }
    }
    if state == .done { events.append(.text(held.takeString())) }
    return events
  }

  /// Gives up waiting for the rest of a tag.
  mutating func flush() -> [WireEvent] {
    guard !held.isEmpty else { return [] }
    if state == .thinking { return [.reasoning(held.takeString())] }
    state = .done
    return [.text(held.takeString())]
  }

  private mutating func readStart() {
    let start = held.skipping(from: held.starts(with: byteOrderMark) ? byteOrderMark.count : 0, while: \.isWhitespace)
    let word = held[start...].prefix(Self.opener.count)
    if start > Self.leadingSpaceLimit || !Self.opener.starts(with: word) {
      state = .done
    } else if word.count == Self.opener.count {
      consume(word.endIndex)
      state = .thinking
    }
  }

  private mutating func readThought() -> [WireEvent] {
    let end = held.indices.first { Self.closer.starts(with: held[$0...].prefix(Self.closer.count)) } ?? held.count
    let thought = WireEvent.reasoning(String(bytes: held[..<end]))
    held.removeFirst(end)
    guard held.count >= Self.closer.count else { return [thought] }
    consume(Self.closer.count)
    state = .afterThinking
    return [thought, .partEnd]
  }

  private mutating func consume(_ count: Int) {
    held.removeFirst(count)
    consumedCount += count
  }
}
