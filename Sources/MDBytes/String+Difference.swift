extension String {
  /// How many bytes both start with, in whole characters.
  @inlinable package func commonPrefixCount(with other: String) -> Int {
    withBytes { $0.part(..<other.withBytes($0.commonPrefixCount)).wholeCharacters.count }
  }

  /// How many bytes must go from the end of `old`, and what must be added then, to make this.
  package func difference(atEndOf old: String) -> (removedCount: Int, added: String) {
    let keptCount = commonPrefixCount(with: old)
    return (old.utf8.count - keptCount, withBytes { String(bytes: $0.part(keptCount...)) })
  }
}
