extension String {
  /// How many bytes must go from the end of `old`, and what must be added then, to make this.
  package func difference(atEndOf old: String) -> (removedCount: Int, added: String) {
    withBytes { bytes in
      let keptCount = bytes[..<old.withBytes(bytes.commonPrefixCount)].wholeCharacters.count
      return (old.utf8.count - keptCount, String(bytes: bytes.part(keptCount...)))
    }
  }
}
