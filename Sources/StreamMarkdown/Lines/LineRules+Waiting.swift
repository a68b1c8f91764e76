import MDBytes

extension LineRules {
  /// A line of markers waits no longer than this, but for a delimiter row, which is as wide as its table.
  private static let waitLimit = 256
  private static let delimiterWaitLimit = 8192

  /// Whether an unfinished line waits for the byte that says what it is, as one of only markers does.
  func isUndecided(_ text: Bytes) -> Bool {
    guard text.count < Self.delimiterWaitLimit else { return false }
    guard let first = text.first(where: { !$0.isSpaceOrTab }) else { return true }
    guard claim != nil || (!first.isLetter && first < 0x80) else { return false }
    if codeBlock == nil, text.count < Self.waitLimit / 2, Self.areMarkers(text) { return true }
    var line = SourceLine(text: Array(text))
    if !containers.isEmpty, (situatedRules | startedRules(.indent, for: line)) & grammar.rules(of: .indent) != 0 {
      var rules = self
      rules.apply(.indent, to: &line, situated: situatedRules)
    }
    return isUndecided(line.text)
  }

  /// Whether an unfinished line has shown that it is part of this text: it is no row of markers, tag or definition.
  func staysText(_ line: Bytes, endingLeaf text: Bytes) -> Bool {
    // After `$$`, a sign of TeX anywhere in the line makes it part of a formula.
    guard paragraph?.formula?.isTentative != true else { return false }
    let last = text[text.droppingLast { $0 != .newline }.endIndex...].drop { $0.isSpaceOrTab }
    let hasWord = last.contains { $0.isLetter || $0 >= 0x80 }
    guard hasWord, line.last == last.last, line.last != UInt8(ascii: "#") else { return false }
    func mayDefine(_ text: Slice<Bytes>) -> Bool {
      let isBracketed = text.has("[", at: text.startIndex) && text.has("]", at: text.endIndex - 1)
      return isBracketed || LinkLabel.mayOpenDefinition(text)
    }
    guard !mayDefine(text[...]), !mayDefine(last) else { return false }
    return rules.contains(.tags) || !last.has("<", at: last.startIndex)
  }

  private func isUndecided(_ line: [UInt8]) -> Bool {
    guard line.count < Self.waitLimit || line.contains(anyOf: "|") else { return false }
    let prefix = LinePrefix(of: line, in: containers[...], depthLimit: limits.containerDepth)
    if line.count < Self.waitLimit, isHeldByRule(line, prefix: prefix) { return true }
    if let codeBlock, prefix.matchedCount == containers.count, claim?.heldOffset == nil {
      return line[prefix.first...].withoutEndSpace.allSatisfy { $0 == codeBlock.fence?.marker }
    }
    let rest = line[prefix.textStart...]
    // A code block appears once, with its whole language.
    if Self.areMarkers(rest) || Self.isNumber(rest) || Fence(rest) != nil { return true }
    guard let container = prefix.opened.last, rest.has("[", at: rest.startIndex) else { return false }
    guard container.kind == .quote else { return ["[ ]", "[x]", "[X]"].contains { $0.utf8.starts(with: rest) } }
    return rules.contains(.alerts) && Block.Alert.allCases.contains { $0.tag.starts(with: rest.map { $0.uppercased }) }
  }

  private func isHeldByRule(_ line: [UInt8], prefix: LinePrefix) -> Bool {
    if claim?.waits(for: line, prefix: prefix) == true { return true }
    var due =
      grammar.rules(startedIn: line, prefix: prefix) | grammar.rules(heldIn: line) | situatedRules
    due &= grammar.waitingRules
    while due != 0 {
      if grammar.rules[due.trailingZeroBitCount].waits?(line, prefix, self) == true { return true }
      due &= due - 1
    }
    return false
  }

  private static func areMarkers(_ text: some Sequence<UInt8>) -> Bool {
    text.allSatisfy { $0.isAny(of: " -*#|=_+~`:>\t") }
  }

  private static func isNumber(_ text: ArraySlice<UInt8>) -> Bool {
    let marker = text.withoutEndSpace
    let digits = marker.last?.isAny(of: ".)") == true ? marker.dropLast() : text
    return !digits.isEmpty && digits.count <= LinePrefix.digitLimit && digits.allSatisfy { $0.isDigit }
  }

  /// Whether the last line is the first of its kind to start with `|`, and so may be a table's header.
  var hasLoneHeader: Bool {
    guard case .paragraph(let paragraph) = leaf, paragraph.rowLikeCount == 1, !paragraph.endsInRest else {
      return false
    }
    return dialect.hasGitHubExtensions && paragraph.lastCellCount <= limits.tableColumns
  }

  var showsHeldLines: Bool { claim?.holdsLikelyProse == true }

  /// Whether a preview shows more than the committed blocks, even with no unfinished line.
  var needsPreview: Bool { hasLoneHeader || showsHeldLines || heldHTMLOffset != nil }

  /// The delimiter row that would make a table of a lone header.
  var missingDelimiterRow: [UInt8]? {
    guard hasLoneHeader, let paragraph else { return nil }
    return fullPrefix + String(repeating: "|-", count: paragraph.lastCellCount).utf8
  }
}
