import MDBytes
import StreamWire

/// Takes out the text that a server sends again from its start, when a reply is resumed.
///
/// A reconnection knows replayed events by their fingerprints, which are not saved. So this holds text back while it
/// repeats the saved answer, and gives it all if that proves to be something else.
struct Echo {
  /// What has yet to be repeated, without its white space.
  private var rest: ArraySlice<UInt8>
  private var held: [WireEvent] = []

  init(of text: String) {
    rest = text.utf8.filter { !$0.isWhitespace }[...]
  }

  mutating func filter(_ events: [WireEvent]) -> [WireEvent] { rest.isEmpty ? events : events.flatMap { pass($0) } }

  private mutating func pass(_ event: WireEvent) -> [WireEvent] {
    guard !rest.isEmpty else { return [event] }
    switch event {
    case .text(let text):
      for (offset, byte) in text.utf8.enumerated() where !byte.isWhitespace {
        guard rest.popFirst() == byte else { return release(event) }
        if rest.isEmpty { return [.text(String(bytes: Array(text.utf8.dropFirst(offset + 1))))] }
      }
    case .reasoning, .partEnd: break
    case .finish, .failure, .turnEnd, .end: return release(event)
    default: return [event]
    }
    held.append(event)
    return []
  }

  private mutating func release(_ event: WireEvent) -> [WireEvent] {
    rest = []
    return held.take() + [event]
  }
}
