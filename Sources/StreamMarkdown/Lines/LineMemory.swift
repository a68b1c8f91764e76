import MDBytes

/// What line rules remember from one line to the next, apart from the open blocks.
struct LineMemory: Sendable {
  /// The indent of the outermost `•` of the list that is being written.
  var bulletIndent: Int?
  /// Nil outside HTML.
  var html: Boxed<HTMLReader>?
  var hasSeenThinkTag = false
  /// Where the last long rule ends in the source.
  var ruleEnd: Int?
  /// The source offset before which no line is held for code that may follow.
  var nextHold = 0
  /// The columns by which the open fence and its lines are indented too far.
  var fenceSurplus = 0
  /// The number that would go on from the last numbered item outside all containers.
  var nextItemNumber: Int?
}
