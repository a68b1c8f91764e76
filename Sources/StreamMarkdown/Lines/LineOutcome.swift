/// The blocks at the end of cmark's tree after a line.
struct LineOutcome {
  enum Leaf { case other, paragraph, openFence, indentedCode, openHTML, table(columnCount: Int) }

  var containerCount = 0
  var newContainerCount = 0
  var leaf = Leaf.other
  var isLeafNew = false
}
