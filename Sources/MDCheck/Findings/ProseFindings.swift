import MDBytes
import StreamMarkdown

/// Finds references that lead nowhere, and tokens that a server should have kept back. Code may hold any of them.
enum ProseFindings {
  private static let reasoningTags = Dialect.chat.thinkTags.filter { $0.role == .reasoning }.flatMap {
    [$0.opener, $0.closer]
  }
  private static let templateTokens = [
    "[INST]", "[/INST]", "<<SYS>>", "<start_of_turn>", "<end_of_turn>", "<eos>", "<tool_call>", "</tool_call>",
    "[TOOL_CALLS]",
  ]
  private static let tokenLimit = 48

  static func spots(in leaves: [Block], source: [UInt8]) -> [Spot] {
    var spots: [Spot] = []
    var notes: Set<String> = []
    var marks: [(label: String, offset: Int)] = []
    let masked = withoutCode(source, leaves: leaves)
    for leaf in leaves where masked[leaf.range].contains(anyOf: "[") {
      let inlines = leaf.inlines.flatMap { $0.withDescendants }
      let offsets = labelOffsets(in: masked[leaf.range])
      for inline in inlines {
        switch inline {
        case .footnoteLabel(let label): notes.insert(label)
        case .footnoteMark(let label): if let offset = offsets["[^\(label)]"] { marks.append((label, offset)) }
        case .text(let text):
          guard let reference = unresolvedReference(in: Array(text.utf8)), let offset = offsets[reference] else {
            break
          }
          spots.append(Spot(.undefinedReference, at: offset, "the link '\(reference)' has no definition"))
        default: break
        }
      }
    }
    for index in masked.indices where masked[index] == "<" || masked[index] == "[" {
      if let token = token(at: index, in: masked[...]) { spots.append(token) }
    }
    let undefined = marks.filter { !notes.contains($0.label) }
    return spots + undefined.map { Spot(.undefinedReference, at: $0.offset, "the footnote '\($0.label)' has no note") }
  }

  /// Where each `[label]` and each `[label][name]` first stands.
  private static func labelOffsets(in prose: ArraySlice<UInt8>) -> [String: Int] {
    var offsets: [String: Int] = [:]
    var previous = 0..<0
    for start in prose.indices where prose[start] == "[" {
      let end = prose.skipping(from: start + 1) { !$0.isAny(of: "[]") } + 1
      guard prose.has("]", at: end - 1) else { continue }
      let starts = previous.upperBound == start && !previous.isEmpty ? [previous.lowerBound, start] : [start]
      for start in starts { offsets.merge([String(bytes: prose[start..<end]): start]) { first, _ in first } }
      previous = start..<end
    }
    return offsets
  }

  /// With spaces in place of code blocks and code spans.
  private static func withoutCode(_ source: [UInt8], leaves: [Block]) -> [UInt8] {
    var prose = source
    for leaf in leaves {
      let isBlock = if case .code = leaf.kind { true } else { false }
      guard isBlock || source[leaf.range].contains(anyOf: "`") else { continue }
      var isInSpan = false
      for index in leaf.range {
        if source[index] == "`", !source.has("`", at: index - 1) { isInSpan.toggle() }
        if isBlock || isInSpan { prose[index] = .space }
      }
    }
    return prose
  }

  /// `[label][name]`. Indices such as `grid[i][j]` and citations such as `[1][2]` are none.
  private static func unresolvedReference(in text: [UInt8]) -> String? {
    for middle in text.indices where text.has("][", at: middle) {
      let start = text[..<middle].droppingLast { !$0.isAny(of: "[]") }.endIndex - 1
      let end = text.skipping(from: middle + 2) { !$0.isAny(of: "[]") }
      guard text.has("[", at: start), text.has("]", at: end), start == 0 || text[start - 1].isAny(of: " (") else {
        continue
      }
      let isLabel = text[start + 1..<middle].count { $0.isLetter || $0 >= 0x80 } > 2
      if isLabel, !text.has("[", at: end + 1) { return String(bytes: text[start...end]) }
    }
    return nil
  }

  private static func token(at index: Int, in text: ArraySlice<UInt8>) -> Spot? {
    let rest = text[index...].prefix(tokenLimit)
    if let tag = reasoningTags.first(where: { rest.starts(with: $0.utf8) }) {
      return Spot(.leakedReasoning, at: index, "the text holds '\(tag)'")
    }
    let word = rest.prefix { $0 != ">" && !$0.isWhitespace }
    let isBarred = ["|", "｜"].contains { bar in
      word.dropFirst().starts(with: bar.utf8) && word.reversed().starts(with: bar.utf8.reversed())
    }
    let isSpecial = isBarred && word.count > 4 && text.has(">", at: word.endIndex)
    let name = isSpecial ? String(bytes: word) + ">" : templateTokens.first { rest.starts(with: $0.utf8) }
    return name.map { Spot(.controlToken, at: index, "the text holds '\($0)'") }
  }
}

extension Inline {
  fileprivate var withDescendants: [Inline] { [self] + children.flatMap { $0.withDescendants } }
}
