import StreamMarkdown

/// What a draft ends in.
package enum DraftTail: Equatable, Sendable {
  case none
  /// Plain text, or a line of code. Both have been written, and can be added to.
  case text, line
  /// It cannot be added to, and so is written anew with each frame.
  case inline(Inline)
  /// A host's rendering of an open block. It has been written, so that the draft cannot go on.
  case replacement

  package var inline: Inline? {
    if case .inline(let inline) = self { inline } else { nil }
  }
}
