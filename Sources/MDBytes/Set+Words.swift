extension Set<String> {
  /// The words of a list with white space between them.
  package init(words list: String) {
    self.init(Array(list.utf8).split { $0.isWhitespace }.map { String(bytes: $0) })
  }
}
