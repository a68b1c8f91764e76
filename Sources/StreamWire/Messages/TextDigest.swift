import MDBytes

/// What is kept of a text to know it again. White space does not count, since servers trim the copies that they send.
struct TextDigest: Sendable {
  /// Of the bytes that count.
  private(set) var count = 0
  private var hash = Fingerprint()
  private var trailingSpaceCount = 0

  func matches(_ other: TextDigest) -> Bool { count == other.count && hash == other.hash }

  mutating func add(_ text: Bytes) {
    for byte in text { add(byte) }
  }

  /// Takes in as much of `text` as `known` has had already, and returns the rest.
  mutating func catchUp(with known: TextDigest, in text: Bytes) -> Bytes {
    var index = 0
    while index < text.count, isBehind(known, before: text[index]) {
      add(text[index])
      index += 1
    }
    return text.part(index...)
  }

  private func isBehind(_ known: TextDigest, before byte: UInt8) -> Bool {
    count < known.count || (byte.isWhitespace && trailingSpaceCount < known.trailingSpaceCount)
  }

  private mutating func add(_ byte: UInt8) {
    guard !byte.isWhitespace else { return trailingSpaceCount += 1 }
    count += 1
    trailingSpaceCount = 0
    hash.add(byte)
  }
}

/// FNV-1a, which unlike `Hasher` gives the same on every run.
struct Fingerprint: Hashable, Sendable {
  private var value: UInt64 = 0xCBF2_9CE4_8422_2325

  mutating func add(_ byte: UInt8) {
    value = (value ^ UInt64(byte)) &* 0x100_0000_01B3
  }
}
