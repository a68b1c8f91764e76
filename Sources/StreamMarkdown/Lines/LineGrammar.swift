import MDBytes

/// The line rules that are in force, by trigger. Each preview copies the state of the rules, and shares this.
final class LineGrammar: Sendable {
  /// A bit for each of ``rules``.
  typealias RuleSet = UInt32

  let dialect: Dialect
  let limits: Limits
  let rules: [LineRule]
  let waitingRules: RuleSet
  private let byStage: [RuleSet]
  /// For each byte, the rules that it triggers at the start of a line and anywhere in one.
  private let byStart: [RuleSet]
  private let byByte: [RuleSet]
  /// For each bit of a situation.
  private let bySituation: [RuleSet]

  init(dialect: Dialect, limits: Limits, rules all: [LineRule] = LineRule.all) {
    self.dialect = dialect
    self.limits = limits
    rules = all.filter { dialect.rules.contains($0.name) }
    precondition(rules.count <= RuleSet.bitWidth)
    var waitingRules: RuleSet = 0
    var byStage = [RuleSet](repeating: 0, count: LineRule.Stage.allCases.count)
    var byStart = [RuleSet](repeating: 0, count: 256)
    var byByte = byStart
    var bySituation = [RuleSet](repeating: 0, count: LineRule.Situation.RawValue.bitWidth)
    for (number, rule) in rules.enumerated() {
      let bit: RuleSet = 1 << number
      byStage[rule.stage.rawValue] |= bit
      if rule.waits != nil { waitingRules |= bit }
      for trigger in rule.triggers {
        switch trigger {
        case .start(let text): for byte in text.utf8 where !byte.isContinuation { byStart[Int(byte)] |= bit }
        case .byte(let text): for byte in text.utf8 where !byte.isContinuation { byByte[Int(byte)] |= bit }
        case .within(let situation): bySituation[situation.rawValue.trailingZeroBitCount] |= bit
        }
      }
    }
    self.waitingRules = waitingRules
    self.byStage = byStage
    self.byStart = byStart
    self.byByte = byByte
    self.bySituation = bySituation
  }

  func rules(of stage: LineRule.Stage) -> RuleSet { byStage[stage.rawValue] }

  func rules(startedIn line: [UInt8], at index: Int) -> RuleSet { index < line.count ? byStart[Int(line[index])] : 0 }

  func rules(startedIn line: [UInt8], prefix: LinePrefix) -> RuleSet {
    rules(startedIn: line, at: prefix.first) | rules(startedIn: line, at: prefix.textStart)
  }

  func rules(heldIn line: [UInt8]) -> RuleSet {
    byByte.withUnsafeBufferPointer { sets in line.withUnsafeBufferPointer { $0.reduce(0) { $0 | sets[Int($1)] } } }
  }

  func rules(in situation: LineRule.Situation) -> RuleSet {
    var found: RuleSet = 0
    var bits = situation.rawValue
    while bits != 0 {
      found |= bySituation[bits.trailingZeroBitCount]
      bits &= bits - 1
    }
    return found
  }
}
