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

  var color: Color?
  var traits: Traits = []

  static let plain = Look()

  init(_ color: Color? = nil, _ traits: Traits = []) {
    self.color = color
    self.traits = traits
  }

  /// `inner` laid over this look.
  func adding(_ inner: Look) -> Look {
    Look(inner.color ?? color, traits.union(inner.traits))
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
