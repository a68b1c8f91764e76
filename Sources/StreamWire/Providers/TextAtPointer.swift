import MDJSON

/// Any server, given where its text lies.
struct TextAtPointer: EventReader {
  let pointer: JSONPointer
  /// Nothing is known of how this server ends a stream.
  let needsEndMarker = false

  func read(_ event: JSON, named name: String?, into events: inout EventList) -> Bool {
    events.add(event[pointer], to: .text)
    return event[pointer].isString
  }
}
