import MDJSON

/// What a reader makes of an event. It decides whether text that the reader has not taken counts as lost.
enum Verdict: Sendable {
  /// Of a type that holds the answer's text, when there is some.
  case text
  /// Of a type that is known to hold none.
  case other
  /// Progress or state, which is the answer only if nothing else is.
  case aside
  /// It says that the connection is done with.
  case endMarker
  /// It may then be read as an error, or by another reader.
  case unknown
}

/// Reads the JSON events of one stream.
protocol EventReader: Sendable {
  mutating func read(_ event: JSON, named name: String?, into events: inout EventList) -> Verdict
  /// The number by which a replayed event is known.
  func sequenceNumber(of event: JSON) -> Int?
  /// Whether a stream that just stops was cut off.
  var needsEndMarker: Bool { get }
  /// Whether more text may follow a finish reason.
  var mayGoOnAfterFinish: Bool { get }
}

extension EventReader {
  func sequenceNumber(of event: JSON) -> Int? { nil }
  var needsEndMarker: Bool { true }
  var mayGoOnAfterFinish: Bool { false }
}

/// The reader of one provider's format. To add one, list it in `WireFormat.providers`.
protocol Provider: EventReader {
  static var name: String { get }
  /// Whether an event is this provider's. A stream may be joined in its middle.
  static func recognises(_ event: JSON) -> Bool
  /// The same for JSON that has no framing to show that it comes from a server.
  static func recognisesBody(_ body: JSON) -> Bool
  /// The same for the first element of an array, in which some clients save a stream.
  static func recognisesElement(_ element: JSON) -> Bool
  init()
}

extension Provider {
  static func recognisesBody(_ body: JSON) -> Bool { recognises(body) }
  static func recognisesElement(_ element: JSON) -> Bool { false }

  static var entry: ProviderEntry {
    ProviderEntry(
      name: name, recognises: { recognises($0) }, recognisesBody: { recognisesBody($0) },
      recognisesElement: { recognisesElement($0) }, makeReader: { AnyEventReader(Self()) })
  }
}

/// A provider's type as a value. Embedded Swift has no `any Provider.Type`.
struct ProviderEntry: Sendable {
  private(set) var name: String
  let recognises: @Sendable (JSON) -> Bool
  let recognisesBody: @Sendable (JSON) -> Bool
  let recognisesElement: @Sendable (JSON) -> Bool
  let makeReader: @Sendable () -> AnyEventReader

  /// For a program that writes another's format.
  func named(_ name: String) -> Self {
    var entry = self
    entry.name = name
    return entry
  }
}
