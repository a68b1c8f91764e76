/// One place at which a rule has dropped or added tokens.
struct Change {
  private static let contextCount = 8

  var dropped: [Token] = []
  var added: [Token] = []
  private var before: ArraySlice<Token> = []
  private var after: ArraySlice<Token> = []

  /// What it shares with its like: the signs, and the kinds of its neighbours. A false firing tends to have a rare one.
  var shape: String {
    func kinds(_ tokens: some Sequence<Token>) -> String {
      tokens.prefix(4).map {
        ($0.followsSpace ? " " : "") + ($0.isWord || !$0.text.allSatisfy(\.isASCII) ? "a" : $0.text)
      }.joined()
    }
    return [kinds(before.suffix(1)), kinds(dropped), kinds(added), kinds(after.prefix(1))].joined(separator: "\n")
  }

  /// As `git diff --word-diff` writes it.
  var quoted: String {
    func text(_ tokens: some Sequence<Token>) -> String {
      tokens.map { ($0.followsSpace ? " " : "") + $0.text }.joined()
    }
    let marks = (dropped.isEmpty ? "" : "[-\(text(dropped))-]") + (added.isEmpty ? "" : "{+\(text(added))+}")
    return text(before) + marks + text(after)
  }

  static func all(from old: [Token], to new: [Token]) -> [Change] {
    let difference = new.difference(from: old)
    let removals = Set(difference.removals.map(\.offset))
    let insertions = Set(difference.insertions.map(\.offset))
    var changes: [Change] = []
    var (oldRest, newRest) = (old[...], new[...])
    while !oldRest.isEmpty || !newRest.isEmpty {
      var change = Change(before: old[..<oldRest.startIndex].suffix(contextCount))
      while removals.contains(oldRest.startIndex) { change.dropped.append(oldRest.removeFirst()) }
      while insertions.contains(newRest.startIndex) { change.added.append(newRest.removeFirst()) }
      change.after = oldRest.prefix(contextCount)
      if !change.dropped.isEmpty || !change.added.isEmpty { changes.append(change) }
      (oldRest, newRest) = (oldRest.dropFirst(), newRest.dropFirst())
    }
    return changes
  }
}

extension CollectionDifference.Change {
  fileprivate var offset: Int {
    switch self {
    case .insert(let offset, _, _), .remove(let offset, _, _): offset
    }
  }
}
