import MDBytes

/// A run of `*`, `_` or `~`, with CommonMark's verdict on whether it can open or close a span.
struct DelimiterRun: Sendable {
  enum Side { case before, after }

  let marker: UInt8
  /// The markers that no span has used yet.
  var range: Range<Int>
  let length: Int
  let before: Neighbor
  let after: Neighbor
  /// Whether every release of cmark gives the same verdict.
  var isSure = true
  /// The side on which a rule feigns a letter.
  var gluedSide: Side?

  init(of marker: UInt8, at range: Range<Int>, before: Neighbor, after: Neighbor) {
    self.marker = marker
    self.range = range
    self.before = before
    self.after = after
    length = range.count
  }

  var isLeftFlanking: Bool { after != .space && (after != .punctuation || before != .word) }
  var isRightFlanking: Bool { before != .space && (before != .punctuation || after != .word) }
  var canOpen: Bool { isLeftFlanking && (marker != "_" || before != .word) }
  var canClose: Bool { isRightFlanking && (marker != "_" || after != .word) }

  /// The span that so many of its markers make.
  func span(using count: Int) -> Span {
    if marker == "~" { return .strikethrough }
    return count == 1 ? .emphasis : .strong
  }

  /// CommonMark's rule of three, which keeps the `**` of `*a**b**c*` from closing the `*`.
  func mayClose(_ opener: DelimiterRun) -> Bool {
    guard canOpen || opener.canClose else { return true }
    return length.isMultiple(of: 3) || !(length + opener.length).isMultiple(of: 3)
  }
}

/// What stands beside a delimiter run.
enum Neighbor {
  case space, punctuation, word

  init(_ scalar: Unicode.Scalar) {
    if scalar.isASCII {
      let byte = UInt8(scalar.value)
      self = byte.isWhitespace ? .space : byte.isPunctuation ? .punctuation : .word
      return
    }
    switch scalar.properties.generalCategory {
    case .spaceSeparator: self = .space
    case .connectorPunctuation, .dashPunctuation, .openPunctuation, .closePunctuation, .initialPunctuation,
      .finalPunctuation, .otherPunctuation:
      self = .punctuation
    default: self = .word
    }
  }

  /// Whether every release of cmark agrees on the character. They differ on symbols and on rare punctuation.
  static func isAgreed(on scalar: Unicode.Scalar) -> Bool {
    guard !scalar.isASCII, !scalar.properties.isAlphabetic else { return true }
    switch scalar.value {
    case 0xA1...0xBF, 0x2010...0x2027, 0x3001...0x3011, 0xFF01...0xFF65: return Neighbor(scalar) == .punctuation
    default: return false
    }
  }
}
