import MDBytes

/// A fenced code block whose lines need no block pass: those that have its indent, and cannot close it.
struct OpenFence: Sendable {
  private let marker: UInt8
  private let indent: Int

  /// Nil unless only spaces stand before the fence, and no rule moves its lines.
  init?(opener: ArraySlice<UInt8>, column: Int, rules: LineRules) {
    guard case .fence(let fence?, _) = rules.leaf, opener.prefix(column).allSatisfy({ $0 == .space }),
      rules.containers.allSatisfy({ $0.kind != .quote && $0.adoptedIndent == nil })
    else { return nil }
    marker = fence.marker
    indent = column
  }

  /// Nil if cmark has to decide.
  func code(in line: Bytes) -> CodeLine? {
    let hasIndent = line.isEmpty || line.skipping(from: 0) { $0 == .space } >= indent
    guard hasIndent, line.first(where: { !$0.isSpaceOrTab }) != marker, !SourceLine.needsRepair(line) else {
      return nil
    }
    return CodeLine(String(bytes: line.part(min(indent, line.count)...)))
  }
}
