/// Edits a line before cmark's block pass sees it, so that cmark finds the blocks that a model meant.
///
/// It sees no later line. It may hold a line back until the next, or have cmark given other lines in its place.
struct LineRule: Sendable {
  /// The lines that a rule is given.
  enum Stage: Int, CaseIterable {
    /// Any line under a container, before its prefix is read.
    case indent
    /// Any line.
    case any
    /// A line of a fenced code block.
    case code
    /// A line that holds text outside code and outside a formula, as it was written.
    case written
    /// The same, once it is known to open no fence. Marks may be put in it.
    case text
  }

  /// The switch that turns it on.
  let name: Dialect.Rules
  let stage: Stage
  let apply: @Sendable (_ line: inout SourceLine, _ context: inout LineRules) -> Void
  /// Whether an unfinished line stays out of the preview, since the rule cannot tell yet what it is.
  var waits: (@Sendable (_ line: [UInt8], _ prefix: LinePrefix, _ context: LineRules) -> Bool)?

  /// Within a stage, in the order in which they are applied.
  static let all: [LineRule] = [
    .fenceIndent, .surplusIndent, .listNesting,
    .impliedJSON, .impliedSource, .frontMatter, .mathFence, .bulletIndent,
    .nestedFences, .fencesInStrings, .proseAfterFence,
    .loneThinkCloser, .wrappers, .fenceAfterProse, .tableEnd, .comparisons,
    .alerts, .openFormula, .strictSetext, .tagShield, .noteShield, .definitionShield, .lenientTables,
  ]
}

/// The rules that are in force. Each preview copies the state of the rules, and shares this.
final class LineGrammar: Sendable {
  let dialect: Dialect
  let limits: Limits
  let stages: [[LineRule]]
  let waitingRules: [LineRule]

  init(dialect: Dialect, limits: Limits) {
    self.dialect = dialect
    self.limits = limits
    let rules = LineRule.all.filter { dialect.rules.contains($0.name) }
    stages = LineRule.Stage.allCases.map { stage in rules.filter { $0.stage == stage } }
    waitingRules = rules.filter { $0.waits != nil }
  }
}
