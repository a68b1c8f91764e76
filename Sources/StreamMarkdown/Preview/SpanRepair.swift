import MDBytes

/// Rewrites the text of the last leaf as if its open spans were closed, so that they show styled and without markers.
enum SpanRepair {
  /// The repaired text, or nil if it needs no repair, and whether plain text may be added to its parse.
  static func repair(_ text: [UInt8], ending: Ending) -> (text: [UInt8], endsPlainly: Bool)? {
    guard text.withUnsafeBufferPointer(mayHaveOpenSpan) else { return nil }
    let spans = OpenSpans(in: text, ending: ending)
    if spans.closers.isEmpty, spans.hidden.isEmpty, spans.addressStart == nil, spans.end == text.count { return nil }

    let address = min(spans.addressStart ?? spans.end, spans.end)
    var repaired = Array(text[..<address])
    for range in spans.hidden.reversed() { repaired.removeSubrange(range.clamped(to: repaired.indices)) }
    for byte in text[address..<spans.end] { repaired += byte.isPunctuation ? [UInt8(ascii: "\\"), byte] : [byte] }
    // Whether closers of two kinds work depends on the character before them.
    // And an underscore is judged by the whole word after it.
    let closesAlike = spans.closers.allSatisfy { $0 == spans.closers[0] && $0 != "_" }
    return (repaired + spans.closers, address == text.count && closesAlike)
  }

  private static func mayHaveOpenSpan(_ text: UnsafeBufferPointer<UInt8>) -> Bool {
    text.findMarkup(from: 0) < text.count || text.last == UInt8(ascii: "!")
  }
}
