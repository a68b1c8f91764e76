extension LineRules {
  /// Keeps the fence that closes an inner code block from closing the markdown around it.
  mutating func keepInnerFence(_ line: inout SourceLine, in outer: Fence, innerCount: Int) {
    guard outer.isMarkdown, !prefix.isIndented, let fence = Fence(line.text[prefix.first...]),
      fence.marker == outer.marker, fence.length >= outer.length, fence.hasInfo || innerCount > 0
    else { return }
    leaf = .fence(outer, innerCount: innerCount + (fence.hasInfo ? 1 : -1))
    if !fence.hasInfo { line.insert(Mark.shield.bytes, at: prefix.first) }
  }
}
