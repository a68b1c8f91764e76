import MDBytes

extension String {
  /// Stands for a hard break, and keeps a paragraph one.
  static let lineSeparator = "\u{2028}"

  /// `utf16.count` builds an index for a long string.
  var utf16Count: Int { withBytes { $0.utf16Count } }

  var lines: [String] { pieces(between: "\n") }

  /// Unlike a search for a character, this also finds one that has a mark after it.
  func replacing(scalar: Unicode.Scalar, with replacement: String) -> String {
    pieces(between: scalar).joined(separator: replacement)
  }

  private func pieces(between separator: Unicode.Scalar) -> [String] {
    unicodeScalars.split(separator: separator, omittingEmptySubsequences: false).map(String.init)
  }
}

extension Bytes {
  var utf16Count: Int { reduce(0) { $0 &+ ($1.isContinuation ? 0 : $1 >= 0xF0 ? 2 : 1) } }
}
