/// Edits a line before cmark's block pass sees it, so that cmark finds the blocks that a model meant.
///
/// It sees no later line. It may have cmark given other lines in its place, or start a ``Claim`` on the lines from there.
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

  /// What is open when a line comes.
  struct Situation: OptionSet {
    let rawValue: UInt16
    static let fence = Situation(rawValue: 1 << 0)
    static let table = Situation(rawValue: 1 << 1)
    static let numberedItem = Situation(rawValue: 1 << 2)
    /// An item that is indented too far.
    static let surplusIndent = Situation(rawValue: 1 << 3)
    /// A list of `•`.
    static let bullets = Situation(rawValue: 1 << 4)
    /// A fence that is indented too far.
    static let indentedFence = Situation(rawValue: 1 << 5)
    static let formula = Situation(rawValue: 1 << 6)
    /// Four columns of space before the line's text, outside a fence, of which cmark would make code or more text.
    static let wideSpace = Situation(rawValue: 1 << 7)
    /// An element of HTML that is read, or a line of it just before.
    static let html = Situation(rawValue: 1 << 8)
  }

  /// A rule costs nothing on a line that has none of its triggers.
  enum Trigger {
    /// One of these starts the line's text, before or after its new markers. At the stage `indent`, it starts the line.
    case start(String)
    /// One of these stands anywhere in it. Only the stages `written` and `text` look for that.
    case byte(String)
    case within(Situation)
  }

  /// The switch that turns it on.
  let name: Dialect.Rules
  let stage: Stage
  let triggers: [Trigger]
  let apply: @Sendable (_ line: inout SourceLine, _ context: inout LineRules) -> Void
  /// Whether an unfinished line stays out of the preview, since the rule cannot tell yet what it is.
  var waits: (@Sendable (_ line: [UInt8], _ prefix: LinePrefix, _ context: LineRules) -> Bool)?

  /// Within a stage, in the order in which they are applied.
  static let all: [LineRule] = [
    .htmlQuotes, .fenceIndent, .surplusIndent, .listNesting,
    .htmlLines, .indentedFence, .bareJSON, .frontMatter, .bareCode, .bulletIndent, .indentedList, .wideGap,
    .blankInFormula,
    .nestedFences, .fencesInStrings, .proseAfterFence,
    .loneThinkCloser, .htmlTags, .fenceAfterProse, .tableEnd, .oneLineTables, .comparisons, .resumedList,
    .alerts, .oddHeadingSpace, .openFormula, .strictSetext, .tagShield, .noteShield, .definitionShield, .lenientTables,
  ]
}
