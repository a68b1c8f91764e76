import MDBytes

extension LineRule {
  /// `---` at the very start, over a key in lower case, opens YAML.
  static let frontMatter = LineRule(name: .frontMatter, stage: .any, triggers: [.within(.claim), .start("-")]) {
    line, context in
    if case .frontMatter = context.memory.impliedCode?.kind {
      if isRule(line.text) { return context.closeImplied(at: line.place, before: []) }
      return context.continueImplied(with: line) { _, prefix in
        prefix.indent > 0 || line.text[0].isAny(of: "-#") || startsWithKey(line.text) == true
      }
    }
    if context.holdsRule {
      guard startsWithKey(line.text) == true, line.text[0].isLowercase else { return context.releaseHeld(before: line) }
      context.memory.held = []
      return context.openImplied(.frontMatter, language: "yaml", with: line)
    }
    if context.lastEnd == 0, line.replacementCount == 0, isRule(line.text) { context.hold(line) }
  } waits: { line, _, context in
    let isInYAML = if case .frontMatter = context.memory.impliedCode?.kind { true } else { false }
    return (isInYAML || context.holdsRule) && startsWithKey(line) == nil
  }

  fileprivate static func isRule(_ line: [UInt8]) -> Bool { line.withoutEndSpace.elementsEqual("---".utf8) }

  /// Nil while the line is one word.
  private static func startsWithKey(_ line: [UInt8]) -> Bool? {
    let end = line.skipping(from: 0) { $0.isAlphanumeric || $0.isAny(of: "_-") }
    guard end < line.count else { return nil }
    return end > 0 && line[end] == ":" && !line.has("/", at: end + 1)
  }
}

extension LineRules {
  fileprivate var holdsRule: Bool { memory.held.first.map { LineRule.isRule($0.text) } ?? false }
}
