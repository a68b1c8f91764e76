import MDBytes

/// How text appears on a terminal.
struct Look: Hashable, Sendable {
  struct Traits: OptionSet, Hashable, Sendable {
    let rawValue: UInt8

    static let bold = Traits(rawValue: 1 << 0)
    static let dim = Traits(rawValue: 1 << 1)
    static let italic = Traits(rawValue: 1 << 2)
    static let underline = Traits(rawValue: 1 << 3)
    static let reverse = Traits(rawValue: 1 << 4)
    static let strikethrough = Traits(rawValue: 1 << 5)

    /// In the order of their bits, with their SGR parameters.
    static let all: [(name: String, code: UInt8)] = [
      ("bold", 1), ("dim", 2), ("italic", 3), ("underline", 4), ("reverse", 7), ("strikethrough", 9),
    ]
  }

  static let plain = Look()

  private static let traitBits: UInt64 = 0xFF
  private static let isIndexed: UInt64 = 1 << 8
  private static let isRGB: UInt64 = 1 << 9

  /// The traits, the kind of colour, and from bit 16 its channels. Layout compares looks all the time.
  private var bits: UInt64 = 0

  init(_ color: Color? = nil, _ traits: Traits = []) {
    self.color = color
    self.traits = traits
  }

  var traits: Traits {
    get { Traits(rawValue: UInt8(truncatingIfNeeded: bits)) }
    set { bits = bits & ~Self.traitBits | UInt64(newValue.rawValue) }
  }

  var color: Color? {
    get {
      if bits & Self.isRGB != 0 { return Color(hex: UInt32(truncatingIfNeeded: bits >> 16)) }
      return bits & Self.isIndexed != 0 ? .indexed(UInt8(truncatingIfNeeded: bits >> 16)) : nil
    }
    set {
      bits &= Self.traitBits
      switch newValue {
      case .indexed(let index): bits |= Self.isIndexed | UInt64(index) << 16
      case .rgb(let red, let green, let blue):
        bits |= Self.isRGB | UInt64(red) << 32 | UInt64(green) << 24 | UInt64(blue) << 16
      case nil: break
      }
    }
  }

  /// `inner` laid over this look.
  func adding(_ inner: Look) -> Look {
    var look = inner
    look.bits |= inner.bits > Self.traitBits ? bits & Self.traitBits : bits
    return look
  }

  /// Writes the sequence that selects this look.
  func spell(after previous: Look, into output: inout ByteBuffer) {
    output.append(atMost: StyleSequence.sizeLimit) { room in
      var sequence = StyleSequence(in: room)
      if previous != .plain { sequence.add(0) }
      var rest = traits.rawValue
      while rest != 0 {
        sequence.add(Traits.all[rest.trailingZeroBitCount].code)
        rest &= rest - 1
      }
      color?.spell(into: &sequence)
      return sequence.end()
    }
  }
}
