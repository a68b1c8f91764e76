import MDBytes

extension InlineRules {
  /// cmark ends a bare address at `<`, so this harmless instruction follows one. ``InlineReader`` drops it.
  static let addressEnd = Array("<?".utf8) + Mark.glue.bytes + "?>".utf8

  /// Passes over a bare address, at whose `://` or first dot the scan stands. No other rule applies within it.
  mutating func readBareAddress() {
    guard BareAddress.continues(at: index, in: text), bracketDepth == 0 else { return }
    let limit = text.skipping(from: index) { !$0.isWhitespace && $0 != "<" && $0 != "`" }
    guard !text[index..<limit].contains(text: "&#") else { return }
    let end = rules.contains(.addressEnds) ? (index..<limit).first(where: endsAddress) ?? limit : limit
    // cmark leaves the markers at its very end out of it, so those are read like any others.
    let kept = text[index..<end].droppingLast { $0.isAny(of: "*_~.,:?!") }.endIndex
    let isEndedByCMark = end == text.count || text[end].isWhitespace
    copy(upTo: max(index + 1, kept))
    guard !isEndedByCMark || kept < end, ending != .inWord || end < text.count else { return }
    output += Self.addressEnd
    if text[index...].first?.isAny(of: "*~") == true { output += Mark.glue.bytes }
  }

  private func endsAddress(at position: Int) -> Bool {
    let byte = text[position]
    if byte == "*" || byte == "~" {
      return text[position - 1] != byte
        && indexOfOpener(closedBy: position..<text.skipping(from: position) { $0 == byte }) != nil
    }
    guard byte >= 0xE2, let scalar = text[position...].firstScalar else { return false }
    let isCJKPunctuation = scalar.isCJK && scalar != "・" && Neighbor(startOf: text[position...]) != .otherWord
    return isCJKPunctuation || ["“", "”", "…", "～"].contains(scalar)
  }
}
