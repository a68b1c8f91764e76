import MDBytes

extension Label {
  /// Reads quotes, line breaks, entities and emphasis. Any other markup stays as the text that it is.
  init(_ source: Span) throws(Refusal) {
    try require(source.count <= Limit.labelBytes)
    let text = source.trimmed.unquoted
    let markdown = text.inside("`", "`")
    self.init()
    for line in LabelReader.lines(of: markdown ?? text, isMarkdown: markdown != nil) { append(line: line) }
  }

  private mutating func append(line: [UInt8]) {
    let words = line.split { $0.isSpaceOrTab }
    guard !words.isEmpty else { return }
    let scalars = String(bytes: Array(words.joined(separator: [.space]))).unicodeScalars
    lines.append(String(String.UnicodeScalarView(scalars.map { $0.visible })))
  }
}

extension Span {
  /// `"a" or "b"` keeps its quotes.
  fileprivate var unquoted: Span {
    guard let text = inside("\"", "\"") else { return self }
    let innerQuote = text.indices.first { text[$0] == "\"" && !text.has("\\", at: $0 - 1) }
    let closesEarly = innerQuote.map { text.has(" ", at: $0 + 1) } ?? false
    return closesEarly ? self : text.trimmed
  }
}

extension Unicode.Scalar {
  /// A symbol in place of what would act on a terminal, reorder text or be invalid in XML.
  fileprivate var visible: Unicode.Scalar {
    switch value {
    case ..<0x20: Unicode.Scalar(0x2400 + value) ?? "\u{FFFD}"
    case 0x7F: "\u{2421}"
    case 0x80...0x9F, 0x2028...0x202E, 0x2066...0x2069, 0xFFFE, 0xFFFF: "\u{FFFD}"
    default: self
    }
  }
}
