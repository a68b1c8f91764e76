import MDBytes
import MDJSON

/// Sets the text that was read against the text that was not, and says so if an answer may have been lost.
struct TextAccount: Sendable {
  /// In events of unknown types.
  private var unknown = UnreadText()
  /// In events that should have given text, and gave none.
  private var missed = UnreadText()
  private var aside = UnreadText()
  private var isUnderstood = false
  private var unknownCount = 0
  private var malformedCount = 0
  /// How much text there had been at the end of the last turn.
  private var earlierTextCount = 0

  /// Whether no event so far has been read, or has failed to be.
  var isBlank: Bool { !isUnderstood && unknownCount == 0 }

  mutating func noteUnderstood() {
    isUnderstood = true
  }

  mutating func noteMalformed() {
    malformedCount += 1
  }

  mutating func note(_ event: JSON, as verdict: Verdict, given events: EventList) {
    if verdict == .unknown { unknownCount += 1 } else { isUnderstood = true }
    guard !events.additions.hasText else { return }
    let taken = events.additions.reasoningStarts
    switch verdict {
    case .unknown: unknown.add(event, but: taken)
    case .text: missed.add(event, but: taken)
    case .aside where events.textCount == 0: aside.add(event, but: taken)
    case .aside, .other, .endMarker: break
    }
  }

  /// An earlier turn's text must not make up for this one's. While there has been none, the input's end decides.
  mutating func settleTurn(format: WireFormat, into events: inout EventList) {
    guard events.textCount > 0 else { return }
    warn(of: lostPlace(beside: events.textCount - earlierTextCount), format: format, into: &events)
    earlierTextCount = events.textCount
    unknown = UnreadText()
    missed = UnreadText()
  }

  /// Reports what has not been read since the last time.
  mutating func settle(format: WireFormat, into events: inout EventList) {
    defer { self = TextAccount(isUnderstood: isUnderstood) }
    if let reason = reasonToRefuse(format: format, given: events) {
      let place = (missed.heaviest ?? unknown.heaviest ?? aside.heaviest).map(Self.advice(for:))
      let message = "\(reason); \(place ?? "say where the text is with --text-at POINTER")"
      return events.add(.failure(Failure(.unknownFormat, message: message)))
    }
    let hasOnlyAside = events.textCount == 0 && !events.isExplained && aside.heaviest?.hasProse == true
    let place = lostPlace(beside: events.textCount) ?? (hasOnlyAside ? aside.heaviest : nil)
    warn(of: place, format: format, into: &events)
    guard malformedCount > 0 else { return }
    events.add(.warning("skipped \(malformedCount) malformed event\(malformedCount == 1 ? "" : "s")"))
  }

  private func warn(of place: UnreadText.Place?, format: WireFormat, into events: inout EventList) {
    guard let place, !format.isPointer else { return }
    events.hasUnreadText = true
    events.add(.warning("some text was not read; \(Self.advice(for: place))"))
  }

  private func reasonToRefuse(format: WireFormat, given events: EventList) -> String? {
    guard events.textCount == 0, !events.hasOtherContent, !events.isExplained else { return nil }
    if isUnderstood, !format.isPointer {
      let hasText = unknown.size + missed.size > 0 || aside.heaviest?.hasProse == true
      return hasText ? "the events hold text that was not read" : nil
    }
    guard !isUnderstood, unknownCount + malformedCount > 0 else { return nil }
    switch format.kind {
    case .automatic, .markdown: return "no event has a known format"
    case .provider: return "the input is not in the \(format.name) format"
    case .pointer: return "no event has text at \(format.name)"
    }
  }

  /// Servers add events and fields all the time, so their text counts only if it outweighs the answer.
  private func lostPlace(beside textCount: Int) -> UnreadText.Place? {
    let outweighs = unknown.size + missed.size > textCount
    let candidates =
      outweighs ? [missed.heaviest, unknown.heaviest] : [missed.heaviest?.isInMessage == true ? missed.heaviest : nil]
    return candidates.compactMap { $0 }.filter { $0.hasProse }.max { $0.size < $1.size }
  }

  private static func advice(for place: UnreadText.Place) -> String {
    let isPlain = !place.pointer.isEmpty && place.pointer.utf8.allSatisfy { $0.isAlphanumeric || $0.isAny(of: "/_-.") }
    return "try --text-at " + (isPlain ? place.pointer : "'\(place.pointer)'")
  }
}

extension TextAccount {
  private init(isUnderstood: Bool) {
    self.isUnderstood = isUnderstood
  }
}
