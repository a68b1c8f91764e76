/// Breaks a row into lines.
///
/// The row is cut at each `\quad`. A piece that overflows goes to a new line, and only if it overflows there too is it
/// cut at its relations, then likewise between its terms, and last between factors. So what arrives later can push the
/// last piece down, but leaves the lines above it alone.
struct LineBreaker {
  struct Line {
    var atoms: [Atom] = []
    var indent = 0.0
    /// Without the indent.
    var width = 0.0
  }

  private let maxWidth: Double
  private let em: Double
  private var finished: [Line] = []
  private var line = Line()

  static func lines(of atoms: [Atom], maxWidth: Double, em: Double) -> [Line] {
    var breaker = LineBreaker(maxWidth: maxWidth, em: em)
    breaker.add(atoms[...], cuttingAt: [.wideSpace, .relation, .binary, .product])
    return breaker.finished + [breaker.line]
  }

  private init(maxWidth: Double, em: Double) {
    self.maxWidth = maxWidth
    self.em = em
  }

  private mutating func add(_ piece: ArraySlice<Atom>, cuttingAt kinds: ArraySlice<Atom.Kind>) {
    if fits(piece) { return append(piece) }
    if piece.allSatisfy({ $0.kind.isSpace }) { return }
    // The `x` of `x = …` gets a line to itself only if what follows cannot be cut.
    let isStub = line.width < 3 * em && !line.atoms.contains { $0.kind.isOperator }
    if !isStub || kinds.isEmpty { startLine() }
    guard let kind = kinds.first, !fits(piece) else { return append(piece) }
    for part in Self.cut(piece, at: kind) { add(part, cuttingAt: kinds.dropFirst()) }
  }

  private func fits(_ piece: ArraySlice<Atom>) -> Bool {
    line.indent + line.width + Self.width(of: shown(piece)) <= maxWidth
  }

  private mutating func startLine() {
    guard !line.atoms.isEmpty else { return }
    finished.append(line)
    line = Line(indent: em)
  }

  private mutating func append(_ piece: ArraySlice<Atom>) {
    let atoms = shown(piece)
    line.atoms += atoms
    line.width += Self.width(of: atoms)
    line.indent = max(0, min(line.indent, maxWidth - line.width))
  }

  private func shown(_ piece: ArraySlice<Atom>) -> ArraySlice<Atom> {
    let followsBreak = line.atoms.isEmpty && !finished.isEmpty
    return followsBreak ? Self.startingLine(piece) : piece
  }

  private static func startingLine(_ piece: ArraySlice<Atom>) -> ArraySlice<Atom> {
    var atoms = Array(piece.drop { $0.kind.isSpace })
    if !atoms.isEmpty { atoms[0].gap = 0 }
    return atoms[...]
  }

  private static func cut(_ atoms: ArraySlice<Atom>, at kind: Atom.Kind) -> [ArraySlice<Atom>] {
    let cuts = atoms.indices.dropFirst().filter { index in
      // An operator stays with what follows it, as in `\Rightarrow \quad x`.
      let followsOperator = atoms[index - 1].kind.isOperator
      return atoms[index].kind == kind && !atoms[index].isInBrackets && !followsOperator
    }
    return zip([atoms.startIndex] + cuts, cuts + [atoms.endIndex]).map { atoms[$0..<$1] }
  }

  private static func width(of atoms: ArraySlice<Atom>) -> Double { atoms.reduce(0) { $0 + $1.gap + $1.box.width } }
}
