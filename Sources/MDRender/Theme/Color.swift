import MDBytes

/// How many colours a terminal has.
@nonexhaustive
public enum ColorDepth: Hashable, Sendable {
  case ansi16
  case ansi256
  case trueColor
}

enum Color: Hashable, Sendable {
  /// One of the terminal's own sixteen, or of the 256 that extend them.
  case indexed(UInt8)
  case rgb(UInt8, UInt8, UInt8)

  static let red = indexed(1)
  static let green = indexed(2)
  static let yellow = indexed(3)
  static let blue = indexed(4)
  static let magenta = indexed(5)
  static let cyan = indexed(6)
  static let brightBlue = indexed(12)

  /// The channels of a grey lie no further apart.
  private static let greySpread = 40
  private static let cubeLevels = [0, 95, 135, 175, 215, 255]

  init(hex: UInt32) {
    self = .rgb(UInt8(hex >> 16 & 0xFF), UInt8(hex >> 8 & 0xFF), UInt8(hex & 0xFF))
  }

  /// - Parameter base: The parameter for black: 30 for text, and 40 for its background.
  @inline(__always) func spell(from base: UInt8 = 30, into sequence: inout StyleSequence) {
    switch self {
    case .indexed(let index) where index < 16: sequence.add(base + (index < 8 ? index : 52 + index))
    case .indexed(let index): for parameter in [base + 8, 5, index] { sequence.add(parameter) }
    case .rgb(let red, let green, let blue):
      for parameter in [base + 8, 2, red, green, blue] { sequence.add(parameter) }
    }
  }

  /// Writes the sequence for plain text on this colour.
  func spellAsBackground(into output: inout ByteBuffer) {
    output.append(atMost: StyleSequence.sizeLimit) { room in
      var sequence = StyleSequence(in: room)
      sequence.add(0)
      spell(from: 40, into: &sequence)
      return sequence.end()
    }
  }

  /// The same as ``fitted(to:)`` for a background. None of the sixteen can stand in for a faint one.
  func fittedAsBackground(to depth: ColorDepth) -> Color? {
    depth == .ansi16 && channels != nil ? nil : fitted(to: depth)
  }

  /// The nearest colour that the terminal has. A grey becomes its default, which reads on any background.
  func fitted(to depth: ColorDepth) -> Color? {
    guard depth != .trueColor, let channels else { return self }
    if depth == .ansi256 { return .indexed(Self.nearestIndex(to: channels)) }
    let low = channels.min() ?? 0
    let high = channels.max() ?? 0
    guard high - low > Self.greySpread else { return nil }
    // The sixteen differ from terminal to terminal, so only the hue can be kept.
    let bits = channels.enumerated().map { ($1 - low) * 5 >= (high - low) * 3 ? 1 << $0 : 0 }
    let hue = Color.indexed(UInt8(bits.reduce(0, +)))
    // The plain blue cannot be read on black.
    return hue == .blue ? .brightBlue : hue
  }

  /// Nil for the terminal's own colours.
  private var channels: [Int]? {
    switch self {
    case .rgb(let red, let green, let blue): [red, green, blue].map(Int.init)
    case .indexed(..<16): nil
    case .indexed(let index) where index < 232: [36, 6, 1].map { Self.cubeLevels[(Int(index) - 16) / $0 % 6] }
    case .indexed(let index): Array(repeating: 8 + 10 * (Int(index) - 232), count: 3)
    }
  }

  private static func nearestIndex(to target: [Int]) -> UInt8 {
    func distance(_ index: UInt8) -> Int {
      zip(indexed(index).channels ?? [], target).reduce(0) { $0 + ($1.0 - $1.1) * ($1.0 - $1.1) }
    }
    let cube = target.reduce(0) { index, channel in
      index * 6 + cubeLevels.indices.dropFirst().count { channel * 2 > cubeLevels[$0 - 1] + cubeLevels[$0] }
    }
    // A dull colour must keep its hue, though a grey may lie nearer.
    guard (target.max() ?? 0) - (target.min() ?? 0) <= greySpread else { return UInt8(16 + cube) }
    let grey = min(23, max(0, (target.reduce(0, +) / 3 - 3) / 10))
    return [UInt8(16 + cube), UInt8(232 + grey)].min { distance($0) < distance($1) } ?? 16
  }

}
