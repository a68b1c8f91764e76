import MDRender

/// One thing in a row, with TeX's class for the space around it.
struct Atom {
  enum Kind {
    case ordinary, largeOperator, binary, relation, opening, closing, punctuation
    /// Spaced as a binary operator is, but a worse place for a break, since it lies within a term.
    case product
    /// With brackets of its own: it opens on its left and closes on its right.
    case fenced
    /// Written space, which leaves the space between its neighbours as it is.
    case space
    /// A `\quad` or more, which parts two formulas.
    case wideSpace

    init(_ node: MathNode) {
      switch node.nucleus {
      case .space(let eighteenths): self = eighteenths >= 18 ? .wideSpace : .space
      case .fenced: self = .fenced
      case .symbol(let sign, .binary) where ["×", "·", "÷", "*", "∗", "∘", "⊗", "⊙"].contains(sign): self = .product
      case let nucleus: self.init(nucleus.role)
      }
    }

    private init(_ role: MathNode.Role) {
      switch role {
      case .variable, .number, .ordinary: self = .ordinary
      case .function, .limits, .integral: self = .largeOperator
      case .binary: self = .binary
      case .relation: self = .relation
      case .opening: self = .opening
      case .closing: self = .closing
      case .punctuation: self = .punctuation
      }
    }

    var isSpace: Bool { self == .space || self == .wideSpace }
    var isBinary: Bool { self == .binary || self == .product }
    var isOperator: Bool { isBinary || self == .relation }
    /// After anything else, `−` is a sign.
    var endsOperand: Bool { self == .ordinary || self == .closing || self == .fenced }

    /// In eighteenths of an em. Scripts keep only the space around an operator such as `sin`.
    func space(before next: Kind, isInScript: Bool) -> Double {
      switch (self, next) {
      case (.opening, _), (_, .punctuation), (.relation, .relation), (.relation, .closing): 0
      case (.punctuation, _): isInScript ? 0 : 3
      case (.relation, _), (_, .relation): isInScript ? 0 : 5
      case (.binary, _), (_, .binary), (.product, _), (_, .product): isInScript ? 0 : 4
      case (.largeOperator, .ordinary), (_, .largeOperator): 3
      default: 0
      }
    }
  }

  var kind: Kind
  var box = FormulaBox()
  /// The space before it, unless it starts a line.
  var gap = 0.0
  var isInBrackets = false
}

extension FormulaBox {
  init(_ atoms: some Sequence<Atom>) {
    self.init()
    for atom in atoms { append(atom.box, gap: atom.gap) }
  }
}
