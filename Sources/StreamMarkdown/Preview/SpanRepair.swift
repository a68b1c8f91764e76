import Bytes

/// Rewrites the text of the last leaf as if its open spans were closed, so that they show styled and without markers.
struct SpanRepair {
  /// Whether more text may come. If not, nothing is hidden: what was waiting is shown as written.
  let isStreaming: Bool
  /// Whether the text stops right after a byte of the leaf, so that the next byte may extend a marker.
  let mayExtendLastByte: Bool

  /// The repaired text, or nil if it needs no repair, and whether plain text may be added to its parse.
  func repair(_ content: [UInt8]) -> (text: [UInt8], endsPlainly: Bool)? {
    guard content.contains(where: Self.mayOpenSpan) else { return nil }
    let text = Array(content.droppingLast(while: \.isWhitespace))
    // cmark hides a definition itself.
    if LinkLabel.mayOpenDefinition(text), text.contains(text: "]:") { return nil }
    let spans = OpenSpans(in: text, mayExtendLastByte: mayExtendLastByte, isStreaming: isStreaming)
    if spans.closers.isEmpty, spans.hidden.isEmpty, spans.end == text.count { return nil }

    var repaired = Array(text[..<spans.end])
    for range in spans.hidden.reversed() { repaired.removeSubrange(range.clamped(to: repaired.indices)) }
    // Whether closers of two kinds work depends on the character before them.
    let closesAlike = spans.closers.allSatisfy { $0 == spans.closers[0] }
    return (repaired + spans.closers, spans.end == text.count && closesAlike)
  }

  private static func mayOpenSpan(_ byte: UInt8) -> Bool {
    byte == "*" || byte == "_" || byte == "~" || byte == "`" || byte == "[" || byte == "\\"
  }
}
