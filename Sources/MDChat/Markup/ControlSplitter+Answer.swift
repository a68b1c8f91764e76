import MDBytes
import StreamMarkdown

/// The markup that stands within an answer, or at its end.
extension ControlSplitter {
  /// What markup is, once its place is known to allow it.
  private enum Reading {
    case text, undecided
    /// It has been dealt with, and had so many bytes.
    case markup(Int)
  }

  private static let callSizeLimit = 1 << 20
  /// No more white space is waited through.
  private static let spaceLimit = 64
  private static let leakLimit = 8

  mutating func readAnswer(_ text: Bytes, into list: inout PartList) -> Step {
    guard let (index, marker) = firstMarker(in: text) else {
      emit(text, into: &list)
      return text.count
    }
    // Whether it stands in code is known only once the text before it has been parsed.
    guard index == 0 else {
      emit(text.part(..<index), into: &list)
      return index
    }
    switch isInCode(given: list) ? .text : read(marker, in: text, into: &list) {
    case .undecided: return nil
    case .markup(let count):
      searchedCount = 0
      return consume(count)
    case .text:
      searchedCount = 0
      let end = text.scalar(at: 0).end
      emit(text.part(..<end), into: &list)
      return end
    }
  }

  private func firstMarker(in text: Bytes) -> (index: Int, marker: Markers.Marker)? {
    let found = markers.first(in: text)
    guard let closer = doubtfulTag?.closer, let index = firstPlace(of: closer, in: text) else { return found }
    return index <= found?.index ?? index ? (index, Markers.Marker(bytes: closer, meaning: .closer)) : found
  }

  /// Where the bytes stand, or begin at the end of the text.
  private func firstPlace(of wanted: [UInt8], in text: Bytes) -> Int? {
    text.index(of: wanted, from: 0) ?? text.indices.suffix(wanted.count).first { wanted.starts(with: text[$0...]) }
  }

  private var previous: UInt8 { UInt8(truncatingIfNeeded: tail) }

  /// The last byte before any white space.
  private var lastVisible: UInt8 {
    (0..<8).lazy.map { [tail] in UInt8(truncatingIfNeeded: tail >> (8 * $0)) }.first { !$0.isWhitespace } ?? 0
  }

  private var followsSentence: Bool { previous == .newline || lastVisible.isAny(of: ".!?)") || lastVisible >= 0x80 }

  /// Whether it follows a word and a space, or a backtick.
  private var isAmongWords: Bool {
    previous == "`" || (previous == .space && !UInt8(truncatingIfNeeded: tail >> 8).isAny(of: ".!?"))
  }

  private func isInCode(given list: PartList) -> Bool {
    let followsClosingFence = UInt32(truncatingIfNeeded: tail) == 0x0A60_6060
    return !followsClosingFence && !isAmongWords && list.open?.endsInCode == true
  }

  private mutating func read(_ marker: Markers.Marker, in text: Bytes, into list: inout PartList) -> Reading {
    guard text.count >= marker.bytes.count else { return isFlushing ? .text : .undecided }
    guard !isAmongWords else {
      if case .opener = marker.meaning { hasMention = true }
      return .text
    }
    let size = marker.bytes.count
    if case .call(let closer) = marker.meaning {
      return readCall(from: marker.bytes, to: closer, in: text, into: &list)
    }
    let next = nextVisible(from: size, in: text)
    if next == text.count, !isFlushing { return .undecided }
    switch marker.meaning {
    case .endToken:
      // A model may end with two.
      let following = next < text.count ? markers.marker(at: text.part(next...)) : nil
      guard next == text.count || following?.isEndToken == true else { return .text }
      if let following, text.count - next < following.bytes.count { return isFlushing ? .text : .undecided }
      noteLeak(marker.bytes)
      return .markup(next)
    case .opener(let tag):
      let opensAnother = hasSeenTag && previous == .newline && next < text.count && text[size] != .space
      guard opensAnother else {
        hasMention = hasMention || list.open != nil
        return .text
      }
      list.closeText()
      open([Spelling(of: tag)], isReasoning: true)
      return .markup(size)
    case .closer, .call:
      guard next < text.count, isLoneCloser(marker.bytes, before: text[next], isAtOnce: next == size) else {
        return .text
      }
      list.turnTextIntoReasoning(droppingFirst: doubtfulTag?.opener ?? [], wasPrinted: wasSealed)
      doubtfulTag = nil
      endReasoning(in: &list)
      return .markup(size)
    }
  }

  /// When a template has written the opening tag, the text holds only the closer, with the answer after it.
  private func isLoneCloser(_ closer: [UInt8], before next: UInt8, isAtOnce: Bool) -> Bool {
    guard !hasSeenTag, !hasMention else { return false }
    if closer == doubtfulTag?.closer, previous != .space { return true }
    return followsSentence && (isAtOnce || !next.isLowercase)
  }

  private mutating func readCall(from opener: [UInt8], to closer: [UInt8], in text: Bytes, into list: inout PartList)
    -> Reading
  {
    let mayBeCall = (followsSentence || lastVisible == ":") && WrittenCall.mayStart(text.part(opener.count...))
    guard mayBeCall, text.count < Self.callSizeLimit || searchedCount < Self.callSizeLimit else { return .text }
    let start = max(opener.count, searchedCount)
    guard
      let stop = text.indices.dropFirst(start).first(where: { text.has(closer, at: $0) || text.has(opener, at: $0) })
    else {
      searchedCount = max(0, text.count - max(opener.count, closer.count))
      return isFlushing ? .text : .undecided
    }
    guard text.has(closer, at: stop) else { return .text }
    searchedCount = stop
    let end = nextVisible(from: stop + closer.count, in: text)
    if end == text.count, !isFlushing { return .undecided }
    // What a colon announces, and prose then goes on from, is an example.
    let isExample = lastVisible == ":" && end < text.count && text[end] != "<"
    // The opener of `<function=name>` is a part of the call.
    let bodyStart = opener.last == UInt8(ascii: "=") ? 0 : opener.count
    guard stop < Self.callSizeLimit, !isExample, let calls = WrittenCall.all(in: Array(text[bodyStart..<stop])) else {
      return .text
    }
    noteLeak(opener)
    for call in calls {
      callCount += 1
      let id = WrittenCall.idPrefix + String(callCount)
      list.startCall(id: id, name: call.name)
      list.endArguments(call.arguments, ofCall: id)
    }
    tail = UInt64(UInt8.newline)
    return .markup(end)
  }

  private func nextVisible(from start: Int, in text: Bytes) -> Int {
    text.part(..<min(text.count, start + Self.spaceLimit)).skipping(from: start) { $0.isWhitespace }
  }

  private mutating func noteLeak(_ markup: [UInt8]) {
    let text = String(bytes: markup)
    if leaks.count < Self.leakLimit, !leaks.contains(text) { leaks.append(text) }
  }
}
