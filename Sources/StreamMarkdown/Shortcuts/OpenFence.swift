import MDBytes

/// A fenced code block whose lines need no parse: those that have its indent, and cannot close it.
struct OpenFence: Sendable {
  private let marker: UInt8
  private let indent: Int

  /// Nil unless only spaces stand before the fence, and no rule moves its lines.
  init?(opener: ArraySlice<UInt8>, column: Int, rules: LineRules) {
    guard case .fence(let fence?, _) = rules.leaf, opener.prefix(column).allSatisfy({ $0 == .space }),
      rules.containers.allSatisfy({ $0.kind != .quote && $0.adoptedIndent == nil })
    else { return nil }
    (marker, indent) = (fence.marker, column)
  }

  /// Nil if cmark has to decide.
  func code(in line: UnsafeBufferPointer<UInt8>) -> CodeLine? {
    guard line.isEmpty || line.skipping(from: 0, while: { $0 == .space }) >= indent,
      line.drop(while: \.isSpaceOrTab).first != marker, line.find(0) == line.count
    else { return nil }
    return CodeLine(String(bytes: UnsafeBufferPointer(rebasing: line.dropFirst(indent))))
  }

  /// The lines from `start` up to the first that cmark has to decide.
  func code(in lines: Window, from start: Int) -> [CodeLine] {
    var found: [CodeLine] = []
    for index in start..<lines.lines.count {
      guard let line = lines.withText(ofLine: index, code(in:)) else { break }
      found.append(line)
    }
    return found
  }
}

extension Document {
  /// Returns false, having changed nothing, unless all the lines are plainly code.
  mutating func commit(code lines: Window, through end: Int, revision: Int) -> Bool {
    guard let code = openFence?.code(in: lines, from: 0), code.count == lines.lines.count, let last = lines.lines.last
    else { return false }

    blocks.growOpenLeaf(to: last.place.end, revision: revision) {
      $0.content.changeLines { $0.sealed.append(contentsOf: code) }
    }
    window.safePrefix = end
    return true
  }

  /// The tree with the unfinished line, if that is plainly code.
  func blocks(addingCode line: SourceLine, revision: Int) -> SharedList<Block>? {
    guard let openFence, let code = line.text.withUnsafeBufferPointer(openFence.code(in:)) else { return nil }
    var blocks = blocks
    blocks.growOpenLeaf(to: line.place.end, revision: revision) { $0.content.changeLines { $0.open.append(code) } }
    return blocks
  }
}
