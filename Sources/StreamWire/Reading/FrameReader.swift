import MDBytes
import MDJSON

/// Parses each frame, finds the provider that knows its shape, and keeps count of what could not be read.
struct FrameReader: Sendable {
  /// Whether an event's data may be the text itself.
  var acceptsBareText = false
  private(set) var replays = ReplayFilter()
  /// Whether the input is over a limit or damaged, so that no more of it can be read.
  private(set) var isRefused = false
  private(set) var hasFrames = false

  private let format: WireFormat
  private var provider: AnyEventReader?
  private var shape: RepeatedShape?
  private var isBareText = false
  private var isUnderstood = false
  private var unknownCount = 0
  private var malformedCount = 0
  private var isLastFrameCut = false

  init(format: WireFormat) {
    self.format = format
  }

  mutating func use(_ provider: some EventReader) {
    if self.provider == nil { self.provider = AnyEventReader(provider) }
  }

  mutating func reconnect() {
    shape = nil
    replays.reconnect()
  }

  mutating func checkSize(_ size: Int, into events: inout EventList) {
    guard size > WireDecoder.eventSizeLimit else { return }
    refuse(.overLimit, "an event is larger than \(WireDecoder.eventSizeLimit >> 20) MiB", into: &events)
  }

  /// - Parameter isLast: Whether the input's end, and no terminator, ended the frame.
  mutating func read(_ frame: Frame, isLast: Bool, into events: inout EventList) {
    checkSize(frame.data.count, into: &events)
    guard !isRefused, !replays.isReplay(frame) else { return }
    hasFrames = true
    if let fault = frame.fault { return note(fault, into: &events) }
    if shape?.addText(of: frame, to: &events) != true { parse(frame, isLast: isLast, into: &events) }
  }

  @inline(never) private mutating func parse(_ frame: Frame, isLast: Bool, into events: inout EventList) {
    shape = nil
    events.additions = .nothing
    if frame.data.has("[DONE]", at: 0) { return readEndMarker(into: &events) }
    if frame.name == "error" { return events.addError(ErrorBody.message(inEvent: frame.data)) }
    if isBareText || opensBareText(frame) { return readBareText(frame, into: &events) }
    guard !frame.data.allSatisfy({ $0.isWhitespace }) else { return }
    do {
      let json = try JSON(parsing: frame.data)
      read(json, named: frame.name, into: &events)
      // An event with a sequence number is never the same twice, unless it is a replay.
      if case .text(let text, let channel) = events.additions, replays.lastSequenceNumber == nil {
        shape = RepeatedShape(of: frame, parsedAs: json, text: text, channel: channel)
      }
    } catch .tooDeep {
      refuse(.overLimit, "an event's JSON is nested more than \(JSONError.depthLimit) deep", into: &events)
    } catch .truncated where isLast {
      readCut(frame, into: &events)
    } catch {
      if frame.name != "ping" { malformedCount += 1 }
    }
  }

  mutating func finish(into events: inout EventList) {
    if isUnknown(given: events) { return reportUnknown(into: &events) }
    reportMalformed(into: &events)
    if hasStoppedEarly(given: events) { events.addCutOff("the stream stopped before the answer was finished") }
  }

  private func hasStoppedEarly(given events: EventList) -> Bool {
    if events.isConcluded { return isLastFrameCut && !events.hasEnded && provider?.mayGoOnAfterFinish == true }
    let mayEndUnmarked = isBareText || provider?.needsEndMarker == false
    return isLastFrameCut || !mayEndUnmarked
  }

  /// A stream may also open like one that we know, and then say nothing that we understand.
  private func isUnknown(given events: EventList) -> Bool {
    guard isUnderstood else { return !events.hasFailed && unknownCount + malformedCount > 0 }
    return unknownCount > 0 && !events.hasContent && !events.isConcluded
  }

  private mutating func read(_ json: JSON, named name: String?, into events: inout EventList) {
    if provider == nil { provider = firstProvider(for: json) }
    if replays.isReplay(sequenceNumber: provider?.sequenceNumber(of: json)) { return }
    let isKnown = provider?.read(json, named: name, into: &events) == true
    if isKnown { isUnderstood = true } else if !isUnderstood || json["type"].string != "ping" { unknownCount += 1 }
    if !isKnown, ErrorBody.isError(json) { events.addError(ErrorBody.message(in: json)) }
  }

  private func firstProvider(for json: JSON) -> AnyEventReader? {
    switch format.kind {
    case .pointer(let pointer): AnyEventReader(TextAtPointer(pointer: pointer))
    case .provider(let entry): entry.recognises(json) ? entry.makeReader() : nil
    case .automatic, .markdown: WireFormat.reader(for: json)
    }
  }

  /// A whole body that stops early still holds most of its answer. Half of a delta is not worth a guess.
  private mutating func readCut(_ frame: Frame, into events: inout EventList) {
    isLastFrameCut = true
    guard !isUnderstood, let json = try? JSON(parsing: frame.data, closingAtEnd: true) else { return }
    var salvaged = EventList()
    read(json, named: frame.name, into: &salvaged)
    unknownCount = 0
    for event in salvaged.take() where event != .end { events.add(event) }
  }

  private mutating func readEndMarker(into events: inout EventList) {
    if isUnknown(given: events) { reportUnknown(into: &events) }
    events.add(.end)
  }

  private func opensBareText(_ frame: Frame) -> Bool {
    guard provider == nil, acceptsBareText, format == .auto, unknownCount == 0, frame.name != "ping" else {
      return false
    }
    return !frame.data.isEmpty && !frame.data.opensJSON(at: 0) && (try? JSON(parsing: frame.data))?.isObject != true
  }

  private mutating func readBareText(_ frame: Frame, into events: inout EventList) {
    isBareText = true
    isUnderstood = true
    switch frame.name {
    case "done", "end", "close": events.add(.end)
    case "ping": break
    default:
      // Servers that want their line ends kept send each delta as a JSON string.
      if frame.data.has("\"", at: 0), let quoted = try? JSON(parsing: frame.data) {
        events.add(quoted, to: .text)
      } else {
        events.add(bytes: frame.data)
      }
    }
  }

  private func reportUnknown(into events: inout EventList) {
    let message =
      switch format.kind {
      case .automatic, .markdown: "no event has a known format"
      case .provider: "the input is not in the \(format.name) format"
      case .pointer: "no event has text at \(format.name)"
      }
    events.add(.failure(Failure(.unknownFormat, message: message)))
  }

  private func reportMalformed(into events: inout EventList) {
    guard malformedCount > 0 else { return }
    events.add(.warning("skipped \(malformedCount) malformed event\(malformedCount == 1 ? "" : "s")"))
  }

  private mutating func note(_ fault: Frame.Fault, into events: inout EventList) {
    switch fault {
    case .cut: isLastFrameCut = true
    case .damaged(let message): refuse(.damaged, message, into: &events)
    }
  }

  private mutating func refuse(_ kind: Failure.Kind, _ message: String, into events: inout EventList) {
    isRefused = true
    events.add(.failure(Failure(kind, message: message)))
  }
}
