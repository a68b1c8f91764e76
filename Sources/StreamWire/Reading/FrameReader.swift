import MDBytes
import MDJSON

/// Parses each frame, finds the provider that knows its shape, and says how the input ended.
struct FrameReader: Sendable {
  /// Whether an event's data may be the text itself.
  var acceptsBareText = false
  var endsAtFirstTurn = false
  var replays = ReplayFilter()
  /// Whether no more is read: the input is over a limit or damaged, or its first turn was all that was wanted.
  private(set) var isClosed = false
  private(set) var hasFrames = false
  private(set) var hasEnded = false

  private let format: WireFormat
  private var provider: AnyEventReader?
  private var shape: RepeatedShape?
  private var account = TextAccount()
  private var isBareText = false
  private var isLastFrameCut = false

  init(format: WireFormat) {
    self.format = format
    if case .pointer(let pointer) = format.kind { use(TextAtPointer(pointer: pointer)) }
  }

  mutating func use(_ provider: some EventReader) {
    if self.provider == nil { self.provider = AnyEventReader(provider) }
  }

  mutating func reconnect(_ turn: inout TurnState) {
    turn.isResuming = true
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
    guard !isClosed else { return }
    if let id = frame.id, !id.isEmpty {
      guard admit(frame, replays.judge(frame, id: id), into: &events) else { return }
    }
    hasFrames = true
    if let fault = frame.fault { return note(fault, into: &events) }
    if shape?.addText(of: frame, to: &events) != true { parse(frame, isLast: isLast, into: &events) }
  }

  /// Reports what was not read, and a turn that has no end.
  mutating func finish(into events: inout EventList) {
    events.beginFrame()
    account.settle(format: format, into: &events)
    guard !isClosed, hasStoppedEarly(events.turn) else { return }
    events.addCutOff("the stream stopped before the answer was finished")
  }

  mutating func end(into events: inout EventList) {
    events.add(hasEnded ? .turnEnd : .end)
    hasEnded = true
  }

  @inline(never) private mutating func parse(_ frame: Frame, isLast: Bool, into events: inout EventList) {
    shape = nil
    events.beginFrame()
    if frame.data.has("[DONE]", at: 0) { return readEndMarker(into: &events) }
    if frame.name == "error" { return events.addError(ErrorBody.message(inEvent: frame.data)) }
    if isBareText || opensBareText(frame) { return readBareText(frame, into: &events) }
    let isCutEndMarker = isLast && events.turn.isConcluded && "[DONE]".utf8.starts(with: frame.data)
    guard !isCutEndMarker, !frame.data.allSatisfy({ $0.isWhitespace }) else { return }
    do {
      let json = try JSON(parsing: frame.data)
      read(json, of: frame, into: &events)
      // An event with a sequence number is never the same twice, unless it is a replay.
      if let delta = events.additions.delta, events.additions.count == 1, replays.lastSequenceNumber == nil {
        shape = RepeatedShape(of: frame, parsedAs: json, text: delta.range, channel: delta.channel)
      }
    } catch .tooDeep {
      refuse(.overLimit, "an event's JSON is nested more than \(JSONError.depthLimit) deep", into: &events)
    } catch .truncated where isLast {
      readCut(frame, into: &events)
    } catch {
      if frame.name != "ping" { account.noteMalformed() }
    }
  }

  private func hasStoppedEarly(_ turn: TurnState) -> Bool {
    switch turn.phase {
    case .open: isLastFrameCut || !(isBareText || provider?.needsEndMarker == false)
    case .concluded: isLastFrameCut && provider?.mayGoOnAfterFinish == true
    case .ended: isLastFrameCut
    }
  }

  /// Returns whether the frame is still to be read.
  private mutating func admit(_ frame: Frame, _ judgement: ReplayFilter.Judgement, into events: inout EventList) -> Bool
  {
    if case .new = judgement { return true }
    guard case .restart(let earlier) = judgement else { return false }
    events.beginTurn()
    for each in earlier + [frame] { read(each, isLast: false, into: &events) }
    // What the last of them has added is no shape for this reading of it.
    events.additions = EventList.Additions()
    return false
  }

  private mutating func read(_ json: JSON, of frame: Frame, into events: inout EventList) {
    let name = frame.name
    if provider == nil { provider = format.reader(for: json) }
    if let number = provider?.sequenceNumber(of: json) {
      guard admit(frame, replays.judge(frame, sequenceNumber: number), into: &events) else { return }
    }
    var verdict = provider?.read(json, named: name, into: &events) ?? .unknown
    if verdict == .unknown, !events.turn.hasContent, let better = betterProvider(for: json, named: name) {
      provider = better
      verdict = provider?.read(json, named: name, into: &events) ?? .unknown
    }
    if verdict == .unknown, let error = error(in: json) { return events.addError(error.message) }
    account.note(json, as: verdict, given: events)
    if events.additions.endsTurn { account.settleTurn(format: format, into: &events) }
    let isFirstTurnOver = endsAtFirstTurn && events.turn.phase == .ended
    if verdict == .endMarker || isFirstTurnOver { readEndMarker(into: &events) }
  }

  /// A stream may open like one that we know and be another. A reader takes over if it finds something to show.
  private func betterProvider(for json: JSON, named name: String?) -> AnyEventReader? {
    guard format == .auto, let candidate = format.reader(for: json) else { return nil }
    var trial = (reader: candidate, events: EventList())
    _ = trial.reader.read(json, named: name, into: &trial.events)
    return trial.events.turn.hasContent || trial.events.hasOtherContent ? candidate : nil
  }

  /// A new type of event in a known stream may tell of an error that the run outlives, as a retry does.
  private func error(in json: JSON) -> ErrorBody? {
    let type = Array((json["type"].string ?? "error").folded.utf8)
    guard account.isBlank || type.contains(text: "error") || type.contains(text: "fail") else { return nil }
    let body = ErrorBody(json)
    // In a stream, no model's answer can be taken for an error.
    return body.isError || (json["error"].exists && body.message != nil) ? body : nil
  }

  /// A whole body that stops early still holds most of its answer. Half of a delta is not worth a guess.
  private mutating func readCut(_ frame: Frame, into events: inout EventList) {
    isLastFrameCut = true
    guard !events.turn.hasContent, let json = try? JSON(parsing: frame.data, closingAtEnd: true) else { return }
    var reader = provider ?? format.reader(for: json)
    var salvaged = EventList()
    salvaged.choice = events.choice
    _ = reader?.read(json, named: frame.name, into: &salvaged)
    for event in salvaged.take() {
      switch event {
      case .text(let text): events.add(bytes: text.utf8)
      case .reasoning(let text): events.add(bytes: text.utf8, to: .reasoning)
      case .finish, .turnEnd: break
      default: events.add(event)
      }
    }
  }

  private mutating func readEndMarker(into events: inout EventList) {
    account.settle(format: format, into: &events)
    end(into: &events)
    if endsAtFirstTurn { isClosed = true }
  }

  private func opensBareText(_ frame: Frame) -> Bool {
    guard provider == nil, acceptsBareText, format == .auto, account.isBlank, frame.name != "ping" else { return false }
    return !frame.data.isEmpty && !frame.data.opensJSON(at: 0) && (try? JSON(parsing: frame.data))?.isObject != true
  }

  private mutating func readBareText(_ frame: Frame, into events: inout EventList) {
    isBareText = true
    account.noteUnderstood()
    switch frame.name {
    case "done", "end", "close": readEndMarker(into: &events)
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

  private mutating func note(_ fault: Frame.Fault, into events: inout EventList) {
    switch fault {
    case .cut: isLastFrameCut = true
    case .stray: account.noteMalformed()
    case .damaged(let message): refuse(.damaged, message, into: &events)
    }
  }

  private mutating func refuse(_ kind: Failure.Kind, _ message: String, into events: inout EventList) {
    guard !isClosed else { return }
    isClosed = true
    events.add(.failure(Failure(kind, message: message)))
  }
}
