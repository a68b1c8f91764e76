import MDBytes

/// The plain text of arguments and results.
extension String {
  /// Without their ends. The last line end starts no further line.
  var lines: [String] {
    var lines = Array(utf8).split(separator: .newline, omittingEmptySubsequences: false)
    if lines.last?.isEmpty == true { lines.removeLast() }
    return lines.map { String(bytes: $0.droppingLast { $0 == .carriageReturn }) }
  }

  var isBlank: Bool { utf8.allSatisfy { $0.isWhitespace } }

  /// Nil unless it starts with `prefix`.
  func rest(after prefix: String) -> String? {
    utf8.starts(with: prefix.utf8) ? String(bytes: Array(utf8.dropFirst(prefix.utf8.count))) : nil
  }

  /// No more than `size` bytes of it, and dots if there were more.
  func cut(toSize size: Int) -> String {
    utf8.count <= size ? self : String(bytes: Array(utf8.prefix(size)).wholeCharacters) + "..."
  }
}
