import MDBytes

extension InlineRule {
  static let addressEnds = InlineRule(name: .addressEnds, triggers: ":.", neighbors: "w/") { index, text, scanner in
    scanner.bareAddress(at: index, in: &text) { end, text in
      let byte = text[end]
      if byte == "*" || byte == "~" {
        return text[end - 1] != byte && scanner.apparentOpener(of: text.run(at: end), in: &text) != nil
      }
      guard byte >= 0xE2 else { return false }
      let scalar = text.scalar(at: end)
      let isCJKPunctuation = scalar.isCJK && scalar != "・" && Neighbor(scalar) != .word
      return isCJKPunctuation || "“”…～".unicodeScalars.contains(scalar)
    }
  }
}
