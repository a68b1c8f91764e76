/// Recognises the events that a server sends again after a reconnection.
///
/// Some servers stamp one id on many events, and a model may say the same word twice. So an event is a replay only if
/// its id and its data were both seen, and the ids are known to tell events apart.
///
/// A later response may count from the start again, and begin with the same events. So what looks like a replay from the
/// very first event is kept, and is given back if an event with an old id then has other data.
struct ReplayFilter: Sendable {
  enum Judgement {
    case new, replay
    /// The filter has forgotten all. These frames, and then the one in hand, are to be read anew.
    case restart([Frame])
  }

  /// Between this many and twice this many fingerprints are remembered.
  private static let generationSize = 65_536
  private static let suspectLimit = 1024

  private(set) var lastSequenceNumber: Int?
  private var firstSequenceNumber: Int?
  private var firstID: String?
  private var lastID: String?
  /// The id of the frame before, which may have been a replay.
  private var previousID: String?
  private var idsAdvance = false
  private var idsRepeat = false
  private var isCatchingUp = false
  private var seen: Set<Fingerprint> = []
  private var seenEarlier: Set<Fingerprint> = []
  /// Nil unless the frames since the last new one have replayed the first ones.
  private var suspects: [Frame]?

  /// The number of the last event that an earlier run has read, while events that it has read too may still come.
  private var resumedAfter: Int?

  mutating func resume(after number: Int?) {
    resumedAfter = number
  }

  /// Nothing is known of those events but their numbers. A response that counts from its start is a new one.
  private mutating func wasReadEarlier(_ number: Int?) -> Bool {
    guard let last = resumedAfter else { return false }
    let isOld = number.map { $0 > 1 && $0 <= last } ?? false
    if !isOld { resumedAfter = nil }
    return isOld
  }

  mutating func reconnect() {
    isCatchingUp = true
  }

  mutating func judge(_ frame: Frame, id: String) -> Judgement {
    defer { previousID = id }
    if resumedAfter != nil, wasReadEarlier(Int(id)) { return .replay }
    let fingerprint = Fingerprint(of: id, frame.data)
    let tellsApart = idsRepeat ? id != lastID : idsAdvance || isCatchingUp
    if knows(fingerprint), id != previousID || tellsApart { return noteReplay(of: frame, isFirst: id == firstID) }
    let reusesID = idsAdvance && !idsRepeat && knows(Fingerprint(of: id, []))
    if reusesID, let frames = restart(isFirst: id == firstID) { return .restart(frames) }
    if id == lastID { idsRepeat = true } else if lastID != nil { idsAdvance = true }
    firstID = firstID ?? id
    lastID = id
    remember(Fingerprint(of: id, []))
    return noteNew(fingerprint)
  }

  mutating func judge(_ frame: Frame, sequenceNumber number: Int) -> Judgement {
    if wasReadEarlier(number) { return .replay }
    let fingerprint = Fingerprint(of: "seq", frame.data)
    guard let last = lastSequenceNumber, number <= last else {
      firstSequenceNumber = firstSequenceNumber ?? number
      lastSequenceNumber = number
      return noteNew(fingerprint)
    }
    let isFirst = number == firstSequenceNumber && number < last
    if !knows(fingerprint), let frames = restart(isFirst: isFirst) { return .restart(frames) }
    return noteReplay(of: frame, isFirst: isFirst)
  }

  private func knows(_ fingerprint: Fingerprint) -> Bool {
    seen.contains(fingerprint) || seenEarlier.contains(fingerprint)
  }

  private mutating func remember(_ fingerprint: Fingerprint) {
    if seen.count == Self.generationSize { seenEarlier = exchange(&seen, with: []) }
    seen.insert(fingerprint)
  }

  private mutating func noteNew(_ fingerprint: Fingerprint) -> Judgement {
    remember(fingerprint)
    isCatchingUp = false
    suspects = nil
    return .new
  }

  private mutating func noteReplay(of frame: Frame, isFirst: Bool) -> Judgement {
    if isFirst { suspects = [] }
    suspects?.append(frame)
    if suspects?.count == Self.suspectLimit { suspects = nil }
    return .replay
  }

  /// After a reconnection a replay is expected, and its padding may differ.
  private mutating func restart(isFirst: Bool) -> [Frame]? {
    guard !isCatchingUp, let frames = isFirst ? [] : suspects else { return nil }
    self = ReplayFilter()
    return frames
  }
}

extension Fingerprint {
  fileprivate init(of key: String, _ data: [UInt8]) {
    self.init()
    for byte in key.utf8 { add(byte) }
    add(0)
    for byte in data { add(byte) }
  }
}
