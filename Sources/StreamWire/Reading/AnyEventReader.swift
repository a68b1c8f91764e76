import MDJSON

/// Any reader, as a value. Embedded Swift has no `any EventReader`.
struct AnyEventReader: EventReader, @unchecked Sendable {
  /// It is changed only while one value holds it.
  private class Box {
    func copy() -> Box { Box() }
    func read(_ event: JSON, named name: String?, into events: inout EventList) -> Verdict { .unknown }
    func sequenceNumber(of event: JSON) -> Int? { nil }
    var needsEndMarker: Bool { true }
    var mayGoOnAfterFinish: Bool { false }
  }

  private final class ReaderBox<Reader: EventReader>: Box {
    private var reader: Reader

    init(_ reader: Reader) {
      self.reader = reader
    }

    override func copy() -> Box { ReaderBox(reader) }
    override func read(_ event: JSON, named name: String?, into events: inout EventList) -> Verdict {
      reader.read(event, named: name, into: &events)
    }
    override func sequenceNumber(of event: JSON) -> Int? { reader.sequenceNumber(of: event) }
    override var needsEndMarker: Bool { reader.needsEndMarker }
    override var mayGoOnAfterFinish: Bool { reader.mayGoOnAfterFinish }
  }

  private var box: Box

  init(_ reader: some EventReader) {
    box = ReaderBox(reader)
  }

  var needsEndMarker: Bool { box.needsEndMarker }
  var mayGoOnAfterFinish: Bool { box.mayGoOnAfterFinish }

  func sequenceNumber(of event: JSON) -> Int? { box.sequenceNumber(of: event) }

  mutating func read(_ event: JSON, named name: String?, into events: inout EventList) -> Verdict {
    if !isKnownUniquelyReferenced(&box) { box = box.copy() }
    return box.read(event, named: name, into: &events)
  }
}
