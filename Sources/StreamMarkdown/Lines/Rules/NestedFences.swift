extension LineRule {
  /// Keeps the fence that closes an inner code block from closing the markdown around it.
  static let nestedFences = LineRule(name: .nestedFences, stage: .code) { line, context in
    guard case .fence(let outer?, let innerCount) = context.leaf, outer.isMarkdown, !context.prefix.isIndented,
      let fence = Fence(line.text[context.prefix.first...]), fence.marker == outer.marker, fence.length >= outer.length,
      fence.hasInfo || innerCount > 0
    else { return }
    context.leaf = .fence(outer, innerCount: innerCount + (fence.hasInfo ? 1 : -1))
    if !fence.hasInfo { line.insert(Mark.shield.bytes, at: context.prefix.first) }
  }
}
