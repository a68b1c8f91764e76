/// A parsed formula, from which the Unicode form, the MathML and the layout for views are made.
package enum MathNode: Equatable, Sendable {
  /// What a symbol does, which decides the space around it.
  package enum Role: Sendable {
    case variable, number, ordinary, binary, relation, opening, closing, punctuation
    /// `sin`.
    case function
    /// `∑` or `lim`, whose scripts go above and below it in display math.
    case limits
    case integral

    var isOperator: Bool { self == .binary || self == .relation }
    var isLarge: Bool { self == .limits || self == .integral }
    var awaitsOperand: Bool { isOperator || self == .opening || self == .punctuation }
  }

  package enum Alignment: Sendable { case centered, left, alternating }

  package struct Accent: Equatable, Sendable {
    /// Follows each character in text. Nil if text does without it.
    let combining: String?
    /// Stands over or under the base in MathML. Empty for a line through it.
    package let spacing: String
    package var isBelow = false
  }

  case symbol(String, Role)
  case text(String)
  /// In eighteenths of an em.
  case space(Int)
  case row([MathNode])
  indirect case fraction(MathNode, MathNode, hasBar: Bool)
  indirect case root(MathNode, index: MathNode?)
  indirect case scripts(MathNode, lower: MathNode?, upper: MathNode?)
  indirect case stack(MathNode, below: MathNode?, above: MathNode?)
  indirect case accent(MathNode, Accent)
  /// With delimiters that grow to its height. An empty one is left out.
  indirect case fenced(String, MathNode, String)
  case table([[MathNode]], Alignment)
  indirect case boxed(MathNode)

  static let empty = row([])

  /// A row of one node is that node.
  static func group(_ nodes: [MathNode]) -> MathNode { nodes.count == 1 ? nodes[0] : .row(nodes) }

  var isEmpty: Bool { if case .row(let nodes) = self { nodes.isEmpty } else { false } }

  package var role: Role {
    switch self {
    case .symbol(_, let role): role
    case .scripts(let base, _, _), .stack(let base, _, _): base.role
    default: .ordinary
    }
  }
}
