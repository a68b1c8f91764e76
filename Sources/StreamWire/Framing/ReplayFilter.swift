/// Recognises the events that a server sends again after a reconnection.
///
/// Some servers stamp one id on many events, and a model may say the same word twice. So an event is a replay only if
/// its id and its data were both seen, and the ids are known to tell events apart.
struct ReplayFilter: Sendable {
  /// Between this many and twice this many events are remembered.
  private static let generationSize = 32_768

  private(set) var lastSequenceNumber: Int?
  private var firstSequenceNumber: Int?
  private var lastID: String?
  /// The id of the frame before, which may have been a replay.
  private var previousID: String?
  private var idsAdvance = false
  private var idsRepeat = false
  private var isCatchingUp = false
  private var seen: Set<Fingerprint> = []
  private var seenEarlier: Set<Fingerprint> = []

  mutating func reconnect() {
    isCatchingUp = true
  }

  mutating func isReplay(_ frame: Frame) -> Bool {
    guard let id = frame.id, !id.isEmpty else { return false }
    defer { previousID = id }
    let fingerprint = Self.fingerprint(id: id, data: frame.data)
    if seen.contains(fingerprint) || seenEarlier.contains(fingerprint) {
      if id != previousID || (idsRepeat ? id != lastID : idsAdvance || isCatchingUp) { return true }
    }
    if id == lastID { idsRepeat = true } else if lastID != nil { idsAdvance = true }
    lastID = id
    isCatchingUp = false
    if seen.count == Self.generationSize {
      seenEarlier = seen
      seen = []
    }
    seen.insert(fingerprint)
    return false
  }

  /// - Parameter isBetweenTurns: The next turn may then number its events anew.
  mutating func isReplay(sequenceNumber: Int?, isBetweenTurns: Bool) -> Bool {
    guard let number = sequenceNumber else { return false }
    let first = firstSequenceNumber ?? number
    let startsAnew = isBetweenTurns && number <= first
    if let last = lastSequenceNumber, number <= last, !startsAnew { return true }
    firstSequenceNumber = first
    lastSequenceNumber = number
    return false
  }

  private static func fingerprint(id: String, data: [UInt8]) -> Fingerprint {
    (Array(id.utf8) + [0] + data).reduce(into: Fingerprint()) { $0.add($1) }
  }
}
