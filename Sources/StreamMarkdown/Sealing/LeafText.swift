import MDBytes

/// The text of a paragraph, heading or cell, made ready for cmark's inline pass.
struct LeafText: Sendable {
  static let empty = LeafText([], ending: .whole, dialect: .commonmark, limits: Limits())

  var bytes: [UInt8]
  /// If set, cmark must not see the text, and it shows as it was written.
  var exceededLimit: Limits.Kind?
  /// False if the newest bytes are hidden, or are part of something that plain text would change.
  var endsPlainly: Bool

  init(_ written: [UInt8], ending: Ending, dialect: Dialect, limits: Limits) {
    bytes = written
    if written.count >= CostlyText.minimumSize { exceededLimit = CostlyText.limit(exceededBy: written, limits: limits) }
    endsPlainly = exceededLimit == nil
    guard exceededLimit == nil else { return }
    if !dialect.rules.isDisjoint(with: .inline) {
      let rewritten = InlineRules.rewrite(bytes, rules: dialect.rules, ending: ending)
      (bytes, endsPlainly) = (rewritten.text, !rewritten.isEndOpen)
      if !endsPlainly { bytes.removeLast(bytes.count - bytes[...].withoutTrailingSpace.count) }
    }
    // What waits after a marker will follow it directly.
    let rest = ending == .afterSpace && !endsPlainly ? .inWord : ending
    guard rest != .whole, let repaired = SpanRepair.repair(bytes, ending: rest) else { return }
    (bytes, endsPlainly) = (repaired.text, endsPlainly && repaired.endsPlainly)
  }

  /// What it shows if it is past a limit.
  func literalInlines(dialect: Dialect) -> [Inline] {
    let lines = bytes.split(separator: .newline).map { [Inline.text(String(bytes: $0))] }
    return Array(lines.joined(separator: [dialect.softBreak]))
  }
}
