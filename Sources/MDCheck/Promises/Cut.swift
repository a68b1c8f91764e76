/// A way to cut bytes into deltas.
enum Cut: Equatable, CustomStringConvertible {
  case every(Int)
  case random(seed: Int)

  private static let longestPiece: UInt64 = 48

  var description: String {
    switch self {
    case .every(let size): size == 1 ? "byte by byte" : "every \(size) bytes"
    case .random(let seed): "at random with seed \(seed)"
    }
  }

  func pieces(of bytes: [UInt8]) -> [ArraySlice<UInt8>] {
    var pieces: [ArraySlice<UInt8>] = []
    var rest = bytes[...]
    var state: UInt64 = 0
    if case .random(let seed) = self { state = UInt64(truncatingIfNeeded: seed) }
    while !rest.isEmpty {
      // Knuth's linear congruential generator, whose high bits are the good ones.
      state = state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407
      let size = if case .every(let size) = self { size } else { Int(1 + (state >> 33) % Self.longestPiece) }
      pieces.append(rest.prefix(size))
      rest = rest.dropFirst(size)
    }
    return pieces
  }
}
