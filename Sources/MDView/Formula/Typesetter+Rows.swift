import MDRender

/// Things side by side, and the space between them.
extension Typesetter {
  func row(_ nodes: [MathNode]) -> FormulaBox {
    if let (base, mark) = MathNode.row(nodes).marked { return adding(mark, to: box(base)) }
    let atoms = atoms(of: nodes)
    return atoms.count == 1 ? atoms[0].box : FormulaBox(atoms)
  }

  /// `start` is what stands before the row, as the left side of an equation does before the cell `&= 1`.
  func atoms(of nodes: [MathNode], after start: Atom.Kind? = nil) -> [Atom] {
    var atoms = unspacedAtoms(of: Self.joiningLetters(in: nodes))
    var previous = start
    for index in atoms.indices where !atoms[index].kind.isSpace {
      let isSign = atoms[index].kind.isBinary && previous?.endsOperand != true
      if isSign { atoms[index].kind = .ordinary }
      let eighteenths = previous?.space(before: atoms[index].kind, isInScript: level.isScript) ?? 0
      atoms[index].gap = eighteenths / 18 * em
      previous = atoms[index].kind
    }
    return atoms
  }

  /// A bracket is set once its content has been, without recursion, since the parser does not limit their depth.
  private func unspacedAtoms(of nodes: [MathNode]) -> [Atom] {
    var atoms: [Atom] = []
    var open: [(index: Int, reach: Double)] = []
    func cover(_ reach: Double) {
      guard let last = open.indices.last else { return }
      open[last].reach = max(open[last].reach, reach)
    }
    func close() -> Double {
      let (index, reach) = open.removeLast()
      atoms[index].box = plainBracket(nodes[index], reach: reach)
      cover(reach)
      return reach
    }
    for (node, side) in zip(nodes, Bracket.sides(in: nodes)) {
      switch side {
      case .opening:
        open.append((atoms.count, 0))
        atoms.append(Atom(kind: .opening))
      case .closing:
        let reach = close()
        atoms.append(Atom(kind: .closing, box: plainBracket(node, reach: reach)))
      case nil:
        let box = box(node)
        cover(reach(of: box))
        atoms.append(Atom(kind: Atom.Kind(node), box: box, isInBrackets: !open.isEmpty))
      }
    }
    while !open.isEmpty { _ = close() }
    return atoms
  }

  /// The parser gives a word outside `\text` letter by letter, but many scripts can only be shaped as a whole.
  private static func joiningLetters(in nodes: [MathNode]) -> [MathNode] {
    var joined: [MathNode] = []
    var word = ""
    func endWord() {
      if !word.isEmpty { joined.append(.symbol(word, .ordinary)) }
      word = ""
    }
    for node in nodes {
      if case .symbol(let letter, .ordinary) = node, letter.unicodeScalars.allSatisfy({ $0.isPartOfWord }) {
        word += letter
      } else {
        endWord()
        joined.append(node)
      }
    }
    endWord()
    return joined
  }
}

extension Unicode.Scalar {
  fileprivate var isPartOfWord: Bool { properties.isAlphabetic || properties.isGraphemeExtend }
}

extension MathNode {
  /// The nodes of a row, or itself.
  var items: [MathNode] {
    if case .row(let nodes) = self, marked == nil { nodes } else { [self] }
  }
}
