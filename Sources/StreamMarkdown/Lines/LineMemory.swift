/// What line rules remember from one line to the next, apart from the open blocks.
struct LineMemory: Sendable {
  /// The indent of the outermost `•` of the list that is being written.
  var bulletIndent: Int?
  /// The names of the open wrappers, and whether each is hidden.
  var wrappers: [(name: String, isHidden: Bool)] = []
  var hasSeenThinkTag = false
}
