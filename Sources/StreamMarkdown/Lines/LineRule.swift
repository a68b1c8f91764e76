/// Edits a line before cmark's block pass sees it, so that cmark finds the blocks that a model meant.
struct LineRule: Sendable {
  /// The lines that a rule is given.
  enum Stage {
    /// Any line under a container, before its prefix is read.
    case indent
    /// A line of a fenced code block.
    case code
    /// A line that holds text outside code and outside a formula.
    case text
  }

  /// The switch that turns it on.
  let name: Dialect.Rules
  let stage: Stage
  let apply: @Sendable (_ line: inout SourceLine, _ context: inout LineRules) -> Void

  /// In the order in which they are applied.
  static let all: [LineRule] = [
    .listNesting, .nestedFences, .alerts, .openFormula, .strictSetext, .tagShield, .noteShield, .definitionShield,
    .lenientTables,
  ]
}
