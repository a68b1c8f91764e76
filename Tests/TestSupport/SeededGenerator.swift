/// SplitMix64, so that a random test does the same on every run.
public struct SeededGenerator: RandomNumberGenerator {
  private var state: UInt64

  public init(seed: Int) {
    state = UInt64(truncatingIfNeeded: seed)
  }

  public mutating func next() -> UInt64 {
    state &+= 0x9E37_79B9_7F4A_7C15
    var mixed = (state ^ (state >> 30)) &* 0xBF58_476D_1CE4_E5B9
    mixed = (mixed ^ (mixed >> 27)) &* 0x94D0_49BB_1331_11EB
    return mixed ^ (mixed >> 31)
  }

  public mutating func number(_ range: ClosedRange<Int>) -> Int {
    range.lowerBound + Int(next() % UInt64(range.count))
  }

  public mutating func pick<Element>(_ elements: [Element]) -> Element {
    elements[number(0...elements.count - 1)]
  }

  public mutating func chance(oneIn count: Int) -> Bool {
    number(1...count) == 1
  }
}

extension String {
  /// The UTF-8 in pieces of `size` bytes, which may end inside a character.
  public func cut(every size: Int) -> [[UInt8]] {
    let bytes = Array(utf8)
    return stride(from: 0, to: bytes.count, by: size).map { Array(bytes[$0..<Swift.min($0 + size, bytes.count)]) }
  }

  /// The UTF-8 in pieces of 1 to `limit` bytes.
  public func cut(atMost limit: Int, using generator: inout SeededGenerator) -> [[UInt8]] {
    var rest = Array(utf8)[...]
    var pieces: [[UInt8]] = []
    while !rest.isEmpty {
      let piece = rest.prefix(generator.number(1...limit))
      pieces.append(Array(piece))
      rest = rest.dropFirst(piece.count)
    }
    return pieces
  }
}
