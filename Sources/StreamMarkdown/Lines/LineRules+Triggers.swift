import MDBytes

/// Gives a line only to the rules whose triggers it has.
extension LineRules {
  var situatedRules: LineGrammar.RuleSet { grammar.rules(in: situation) }

  private var situation: LineRule.Situation {
    var situation: LineRule.Situation = []
    if memory.bulletIndent != nil { situation.insert(.bullets) }
    if memory.fenceSurplus > 0 { situation.insert(.indentedFence) }
    if memory.html != nil { situation.insert(.html) }
    switch leaf {
    case .paragraph(let paragraph): if paragraph.formula != nil { situation.insert(.formula) }
    case .fence: situation.insert(.fence)
    case .table: situation.insert(.table)
    default: break
    }
    if prefix.isIndented || prefix.opensIndentedCode, !situation.contains(.fence) { situation.insert(.wideSpace) }
    for container in containers {
      if container.kind == .numberedItem { situation.insert(.numberedItem) }
      if container.surplusIndent > 0 { situation.insert(.surplusIndent) }
    }
    return situation
  }

  /// The rules that the start of the line triggers.
  @inline(__always) func startedRules(_ stage: LineRule.Stage, for line: SourceLine) -> LineGrammar.RuleSet {
    stage == .indent ? grammar.rules(startedIn: line.text, at: 0) : grammar.rules(startedIn: line.text, prefix: prefix)
  }

  /// - Parameter situated: The rules that the situation triggers, to which no rule adds.
  @inline(__always) mutating func apply(
    _ stage: LineRule.Stage, to line: inout SourceLine, situated: LineGrammar.RuleSet
  ) {
    var remaining = grammar.rules(of: stage)
    while verdict == nil, remaining != 0 {
      let isSearched = stage == .written || stage == .text
      let due =
        remaining & (situated | startedRules(stage, for: line) | (isSearched ? line.rules(heldUnder: grammar) : 0))
      guard due != 0 else { return }
      let number = due.trailingZeroBitCount
      grammar.rules[number].apply(&line, &self)
      remaining &= ~1 << number
    }
  }
}

extension SourceLine {
  /// The line is searched once, and again only after an edit.
  fileprivate mutating func rules(heldUnder grammar: LineGrammar) -> LineGrammar.RuleSet {
    let rules = heldRules ?? grammar.rules(heldIn: text)
    heldRules = rules
    return rules
  }
}
