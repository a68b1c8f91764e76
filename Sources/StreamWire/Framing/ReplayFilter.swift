/// Recognises the events that a server sends again after a reconnection.
///
/// Some servers stamp one id on many events, and a model may say the same word twice. So an event is a replay only if
/// its id and its data were both seen, and the ids are known to tell events apart.
struct ReplayFilter: Sendable {
  /// Between this many and twice this many events are remembered.
  private static let generationSize = 32_768

  private(set) var lastID: String?
  private(set) var lastSequenceNumber: Int?
  /// The id of the frame before, which may have been a replay.
  private var previousID: String?
  private var idsAdvance = false
  private var idsRepeat = false
  private var isCatchingUp = false
  private var seen: Set<UInt64> = []
  private var seenEarlier: Set<UInt64> = []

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

  mutating func isReplay(sequenceNumber: Int?) -> Bool {
    guard let sequenceNumber else { return false }
    if let last = lastSequenceNumber, sequenceNumber <= last { return true }
    lastSequenceNumber = sequenceNumber
    return false
  }

  /// FNV-1a, which unlike `Hasher` gives the same on every run.
  private static func fingerprint(id: String, data: [UInt8]) -> UInt64 {
    (Array(id.utf8) + [0] + data).reduce(0xCBF2_9CE4_8422_2325) { ($0 ^ UInt64($1)) &* 0x100_0000_01B3 }
  }
}
