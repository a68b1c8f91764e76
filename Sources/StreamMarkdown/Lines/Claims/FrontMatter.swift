import MDBytes

extension LineRule {
  /// `---` at the very start, over a key in lower case, opens YAML.
  static let frontMatter = LineRule(name: .frontMatter, stage: .any, triggers: [.start("-")]) { line, context in
    guard context.lastEnd == 0, FrontMatter.isRule(line.text), context.mayClaim(line) else { return }
    context.hold(line, as: .frontMatter)
  }
}

/// The YAML between two rules.
enum FrontMatter {
  static func answer(to line: [UInt8], isFirst: Bool) -> Claim.Answer {
    let hasKey = startsWithKey(line) == true
    guard !isFirst else { return hasKey && line[0].isLowercase ? .take : .release }
    guard !isRule(line) else { return .close }
    return hasKey || line[0].isAny(of: " \t-#") ? .take : .release
  }

  /// Nil while the line is one word.
  static func startsWithKey(_ line: [UInt8]) -> Bool? {
    let end = line.skipping(from: 0) { $0.isAlphanumeric || $0.isAny(of: "_-") }
    guard end < line.count else { return nil }
    return end > 0 && line[end] == ":" && !line.has("/", at: end + 1)
  }

  fileprivate static func isRule(_ line: [UInt8]) -> Bool { line.withoutEndSpace.elementsEqual("---".utf8) }
}
