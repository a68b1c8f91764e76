/// What line rules remember from one line to the next, apart from the open blocks.
struct LineMemory: Sendable {
  /// The lines that wait for a later one to say what they are. cmark has not seen them.
  var held: [SourceLine] = []
  /// The open code block, if a rule has made up its fence.
  var impliedCode: ImpliedCode?
  /// The fence labelled `math` that is open as a formula.
  var mathFence: Fence?
  /// The indent of the outermost `•` of the list that is being written.
  var bulletIndent: Int?
  /// The names of the open wrappers, and whether each is hidden.
  var wrappers: [(name: String, isHidden: Bool)] = []
  var hasSeenThinkTag = false
}
