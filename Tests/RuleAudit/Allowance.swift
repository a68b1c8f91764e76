import StreamMarkdown

/// What a rule may take out of a text, and what it may put in that the model did not write.
struct Allowance {
  let rule: Dialect.Rules
  /// The signs of the syntax that it reads.
  var drops = ""
  /// The words of that syntax.
  var dropsWords: Set<Substring> = []
  /// Whether it may drop anything within a tag or a mark, whose attributes have any words.
  var dropsMarkup = false
  var adds: Set<Substring> = []
  /// Whether it may show twice what was written once.
  var repeats = false

  /// Once a rule has given lines back to markdown, or made blocks of them, their own markers are read too.
  private static let markers = "*_`#>-+|:~\\"
  private static let labels = "python javascript rust cpp shell html xml php latex swift ruby perl r css".split(
    separator: " ")

  /// The rules are switched on in this order. Those that find code come first, so that no other is blamed for it.
  static let all = [
    Allowance(rule: .thinkTags, drops: markers, dropsWords: ["analysis", "assistantfinal"], dropsMarkup: true),
    Allowance(rule: .controlMarkup, drops: ":{}[]=\"", dropsMarkup: true, adds: ["{", "}", "\"", ":", ",", "·"]),
    Allowance(rule: .frontMatter, adds: ["yaml"]),
    Allowance(rule: .nestedFences, drops: markers),
    Allowance(rule: .lenientFences, drops: markers),
    Allowance(rule: .bareJSON, adds: ["json"]),
    Allowance(rule: .bareCode, drops: markers, adds: Set(labels)),
    Allowance(rule: .tags, drops: markers, dropsMarkup: true, adds: Set(labels)),
    Allowance(rule: .math, drops: "$()[]" + markers),
    Allowance(rule: .bareMath, drops: "[]()", dropsWords: ["math"], adds: ["{", "}"]),
    Allowance(rule: .paths, drops: "[]()", adds: [".", "/"]),
    Allowance(rule: .literalMarkers, drops: "`\\"),
    Allowance(rule: .doubleTilde, drops: "*_"),
    Allowance(rule: .cjkEmphasis, drops: "*_~"),
    Allowance(rule: .lenientEmphasis, drops: "*"),
    Allowance(rule: .addressEnds, drops: "*_~"),
    Allowance(rule: .markup, drops: markers, dropsMarkup: true, adds: ["•", "◦", "▸", "›", "."]),
    Allowance(rule: .citationMarks, dropsMarkup: true, adds: [","]),
    Allowance(rule: .footnotes, drops: "[]^:"),
    Allowance(rule: .citations, repeats: true),
    Allowance(rule: .lenientTables, drops: markers, adds: ["•"]),
    Allowance(rule: .listNesting, drops: markers),
    Allowance(rule: .lenientLists, drops: markers + ")", adds: ["."]),
    Allowance(rule: .lenientHeadings, drops: "#"),
    Allowance(rule: .strictSetext),
    Allowance(rule: .alerts),
    Allowance(rule: .taskBoxes),
    Allowance(rule: .lineBreaks),
    Allowance(rule: .itemNumbers),
  ]

  var name: String { Dialect.Rules.named.first { $0.rule == rule }?.name ?? "" }

  func covers(_ change: Change, written: Tally, before: Tally, after: Tally) -> Bool {
    let isInvented = change.added.contains { token in
      let isRestored = repeats ? written[token] > 0 : after[token] <= max(written[token], before[token])
      return !isRestored && !adds.contains(token.text[...])
    }
    // What shows more often than it was written is cmark's own: a number that it counted, or an address said twice.
    let lost = change.dropped.filter { after[$0] < written[$0] }
    let isMarkup = dropsMarkup && change.dropped.contains { $0.text.unicodeScalars.allSatisfy(Self.enclosesMarkup) }
    return !isInvented && (isMarkup || lost.allSatisfy { dropsWords.contains($0.text[...]) || drops.contains($0.text) })
  }

  private static func enclosesMarkup(_ scalar: Unicode.Scalar) -> Bool {
    "<>[]{}【】†".unicodeScalars.contains(scalar) || scalar.properties.generalCategory == .privateUse
  }
}
