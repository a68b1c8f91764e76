/// What decides where a formula on one line needs parentheses and spaces.
extension MathNode {
  var isSpace: Bool { if case .space = self { true } else { false } }
  var isFenced: Bool { if case .fenced = self { true } else { false } }
  var isPower: Bool { if case .scripts(_, _, .some) = self { true } else { false } }
  var isTable: Bool { if case .table = self { true } else { false } }
  var endsInSpace: Bool { if case .text(let text) = self { text.last == " " } else { false } }

  /// Whether it multiplies what stands before it.
  var isFactor: Bool {
    if case .text = self { return false }
    switch role {
    case .variable, .number, .ordinary, .opening, .function: return !isSpace
    default: return false
    }
  }

  /// Whether it reads as one thing after `/` or `√`.
  var isSingle: Bool {
    switch self {
    case .symbol, .fenced, .boxed: true
    case .text(let text): !text.contains(" ")
    case .scripts(let base, _, _), .accent(let base, _), .root(let base, _): base.isSingle || self.isRoot
    case .row(let nodes): nodes.count == 2 && nodes[1].role == .closing
    default: false
    }
  }

  /// Whether it has no operator outside brackets, and so reads as one thing before `/`.
  var isProduct: Bool {
    guard case .row(let nodes) = self else { return isSingle }
    // `sin x/2` would be the sine of a half.
    if zip(nodes, nodes.dropFirst()).contains(where: { $0.role == .function && $1.role != .opening && !$1.isFenced }) {
      return false
    }
    var depth = 0
    return nodes.allSatisfy { node in
      if node.role == .opening { depth += 1 }
      if node.role == .closing { depth -= 1 }
      guard depth <= 0 else { return true }
      let isSeparator = node.role.isOperator || node.role == .punctuation
      return !isSeparator && (node.isSingle || node.isRow)
    }
  }

  /// Whether it would take only the numerator of a fraction after it.
  var bindsFraction: Bool {
    if case .symbol(let symbol, _) = self, symbol == "/" || symbol == "÷" { return true }
    return role == .number || role == .function
  }

  /// After a number, such a fraction makes a mixed number.
  var isFractionOfNumbers: Bool {
    if case .fraction(.symbol(_, .number), .symbol(_, .number), true) = self { true } else { false }
  }

  /// `dx` or `∂t`.
  var isDifferential: Bool {
    guard case .row(let nodes) = self, nodes.count == 2, case .symbol(let first, _) = nodes[0] else { return false }
    return ["d", "∂", "Δ"].contains(first) && nodes[1].isSingle
  }

  var needsParenthesesAsBase: Bool {
    switch self {
    case .fraction, .root: true
    case .row(let nodes): nodes.contains { $0.role == .binary } && nodes.first?.role != .opening
    default: false
    }
  }

  private var isRoot: Bool { if case .root = self { true } else { false } }
  private var isRow: Bool { if case .row = self { true } else { false } }
}
