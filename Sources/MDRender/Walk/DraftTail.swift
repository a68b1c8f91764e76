import StreamMarkdown

/// What a draft ends in that cannot be added to, and so is written anew with each frame.
package enum DraftTail: Equatable, Sendable {
  case none
  case inline(Inline)
  case line(CodeLine)
  /// A host's rendering of an open block. It has been written, so that the draft cannot go on.
  case replacement

  var longLine: CodeLine? {
    if case .line(let line) = self, line.isLong { line } else { nil }
  }
}
