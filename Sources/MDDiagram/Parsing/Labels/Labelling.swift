/// The labels that a source gives to one node or participant.
///
/// Mermaid keeps only the last. A model that writes `A[Login]` and later `A[Logout]` has said both, so both are shown.
struct Labelling {
  private var given: [[String]] = []

  /// Returns all the different labels so far as one.
  mutating func add(_ label: Label) throws(Refusal) -> Label {
    if !given.contains(label.lines) { given.append(label.lines) }
    try require(given.count <= Limit.compartmentLines)
    return Label(lines: given.flatMap { $0 })
  }
}
