import MDBytes

/// A fenced code block whose lines need no block pass: those that have its indent, and cannot close it.
struct OpenFence: Sendable {
  private let marker: UInt8
  private let indent: Int
  private let isPython: Bool

  /// Nil unless only spaces stand before the fence, and no rule has to see its lines.
  init?(opener: Slice<ByteBuffer>, column: Int, rules: LineRules) {
    guard let block = rules.codeBlock, let fence = block.fence, opener.prefix(column).allSatisfy({ $0 == .space })
    else {
      return nil
    }
    let isWatched = rules.claim != nil || block.string.isOpen || block.missingIndent != nil || block.hasLostIndent
    let needsFirstLine = !block.hasContent && (!rules.containers.isEmpty || !fence.hasInfo)
    guard !isWatched, !needsFirstLine, rules.memory.fenceSurplus == 0 else { return nil }
    guard rules.memory.html?.wrappedValue.isInRun != true else { return nil }
    guard rules.containers.allSatisfy({ $0.kind != .quote && $0.adoptedIndent == nil && $0.surplusIndent == 0 }) else {
      return nil
    }
    marker = fence.marker
    indent = column
    isPython = fence.label == .python
  }

  /// Nil if cmark has to decide. The line must need no repair.
  func code(in line: Bytes) -> CodeLine? {
    let hasIndent = line.isEmpty || line.skipping(from: 0) { $0 == .space } >= indent
    guard hasIndent, line.first(where: { !$0.isSpaceOrTab }) != marker else { return nil }
    if isPython, PythonString.mayOpen(in: line) { return nil }
    return CodeLine(String(valid: line.part(min(indent, line.count)...)))
  }
}
