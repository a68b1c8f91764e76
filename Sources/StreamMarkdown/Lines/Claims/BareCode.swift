import MDBytes

/// Code outside a fence.
///
/// A block opens at a line that only a program has, or at one that looks like code under a long rule. Lines that may be
/// code are held until such a line or prose follows. What the program has left open then decides how far the block goes.
extension LineRule {
  static let bareCode = LineRule(name: .bareCode, stage: .any, triggers: [.start(SourceCode.Language.starts)]) {
    line, context in
    guard context.isLineWhole, !line.place.isRest, context.mayClaim(line) else { return }
    let text = line.text[context.prefix.first...]
    if CodeLook.isRule(text) { return context.memory.ruleEnd = line.place.end }
    var code = SourceCode(indent: context.prefix.indent, isRuled: context.followsRule)
    switch code.answer(toLeading: text, indent: context.prefix.indent) {
    case .take: context.take(line, as: .source(code))
    case .hold where context.prefix.matchedCount == 0 && line.place.offset >= context.memory.nextHold:
      context.hold(line, as: .source(code))
    default: break
    }
  }
}

/// A stretch of a program outside a fence.
struct SourceCode: Sendable {
  /// No more lines wait for a sure one, unless they are a comment or a string.
  private static let leadLimit = 12

  private(set) var language = Language.unknown
  /// That of its first line.
  private let indent: Int
  /// Whether a rule stands above it, so that another is likely to end it.
  private let isRuled: Bool
  private var isScript = false
  private var state = ProgramState()
  private var leadCount = 0
  /// Whether the last line that it holds is `# words`, which before a blank line is a heading.
  private var endsInTitle = false

  /// Whether the lines that it holds may still be code after a blank one.
  var leadsPastBlankLine: Bool { !endsInTitle || isRuled || state.isInSpan }

  init(indent: Int, isRuled: Bool) {
    self.indent = indent
    self.isRuled = isRuled
  }

  /// For a line before which nothing has been sure.
  mutating func answer(toLeading line: ArraySlice<UInt8>, indent: Int) -> Claim.Answer {
    guard Fence(line) == nil, !CodeLook.isRule(line) else { return .release }
    let isInSpan = state.isInSpan
    let found = isInSpan ? nil : Language(startedBy: line)
    let isSure = found != nil || (isRuled && !isInSpan && CodeLook.isCodeUnderRule(line))
    let goesOn =
      isInSpan || state.isContinued || (state.depth > 0 && (indent > self.indent || CodeLook.isStatement(line)))
    guard isSure || goesOn || CodeLook.mayLead(line) else { return .release }
    language = found ?? .unknown
    isScript = line.has("#!", at: line.startIndex)
    endsInTitle = line.has("# ", at: line.startIndex)
    state.read(line, indent: indent, in: language)
    if !goesOn { leadCount += 1 }
    return isSure ? .take : leadCount > Self.leadLimit ? .release : .hold
  }

  mutating func answer(to line: ArraySlice<UInt8>, indent: Int, followsBlank: Bool) -> Claim.Answer {
    guard isContinued(by: line, indent: indent, followsBlank: followsBlank) else { return .release }
    state.read(line, indent: indent, in: language)
    return .take
  }

  func waits(for line: ArraySlice<UInt8>, indent: Int) -> Bool {
    indent <= self.indent && !state.isInSpan && !CodeLook.isSentence(line)
      && (isScript || isRuled || !CodeLook.isProse(line))
  }

  private func isContinued(by line: ArraySlice<UInt8>, indent: Int, followsBlank: Bool) -> Bool {
    if indent > self.indent { return true }
    if state.isInSpan {
      // The text of an indented docstring does not go back to the margin, so that one was never closed.
      return !(followsBlank && state.spanIndent > self.indent && line.has("**", at: line.startIndex))
    }
    guard Fence(line) == nil, !CodeLook.isRule(line) else { return false }
    if state.isContinued { return true }
    if CodeLook.isSentence(line), followsBlank || Prose.isSentence(line) { return isLongComment(line) }
    let hasNoEnd = isRuled || isScript || state.depth > 0
    return (hasNoEnd && !followsBlank) || (isRuled && !startsItem(line)) || looksLikeItsLine(line)
  }

  /// `#####` and `## Step 2 ##` are a script's banners.
  private func isLongComment(_ line: ArraySlice<UInt8>) -> Bool {
    (isRuled || isScript) && line.has("##", at: line.startIndex) && line.withoutEndSpace.last == UInt8(ascii: "#")
  }

  private func startsItem(_ line: ArraySlice<UInt8>) -> Bool {
    let number = line.drop { $0 == "(" }.prefix { $0.isDigit }
    return !number.isEmpty && (line.has(". ", at: number.endIndex) || line.has(") ", at: number.endIndex))
  }

  private func looksLikeItsLine(_ line: ArraySlice<UInt8>) -> Bool {
    guard let first = line.first else { return false }
    if language == .shell, first.isLowercase || first.isAny(of: "#[$./(\"") { return true }
    guard !CodeLook.isProse(line) else { return false }
    switch language {
    case .html, .xml: return first == "<" || line.has("{%", at: line.startIndex) || first == "}"
    case .latex: return first.isAny(of: "\\%")
    case .css: return first.isAny(of: ".#@}/:*") || line.withoutEndSpace.last?.isAny(of: "{,") == true
    case .python, .ruby, .perl, .r: return first == "#" || CodeLook.isStatement(line)
    default:
      return line.has("//", at: line.startIndex) || line.has("/*", at: line.startIndex) || CodeLook.isStatement(line)
    }
  }
}
