import MDJSON

/// Any server, given where its text lies.
struct TextAtPointer: EventReader {
  let pointer: JSONPointer
  /// Nothing is known of how this server ends a stream.
  let needsEndMarker = false

  func read(_ event: JSON, named name: String?, into events: inout EventList) -> Verdict {
    let texts = pointer.matches(in: event).map { $0.value }.filter { $0.isString }
    for text in texts { events.add(text, to: .text) }
    return texts.isEmpty ? .unknown : .text
  }
}
