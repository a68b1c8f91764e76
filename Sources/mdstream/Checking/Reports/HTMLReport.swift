import MDCheck
import MDRender
import StreamMarkdown

/// One page with the rates as a chart, and each finding's source beside its rendering. It has no script and no link out.
struct HTMLReport {
  /// A page with more would not open.
  private static let examplesPerRule = 200
  private static let otherFaults = "other failures"

  let dialect: Dialect
  private var examples: [String: [String]] = [:]
  private var counts: [String: Int] = [:]

  init(dialect: Dialect) {
    self.dialect = dialect
  }

  mutating func add(_ result: CaseResult) {
    let title = HTMLRenderer.escape(result.title + (result.group.map { " · \($0)" } ?? ""))
    for fault in (result.problem.map { [$0] } ?? []) + result.faults where hasRoom(for: Self.otherFaults) {
      examples[Self.otherFaults, default: []].append(
        "<article><h3>\(title)</h3><pre>\(HTMLRenderer.escape(fault))</pre></article>")
    }
    lazy var excerpts = Excerpts(of: result.report?.markdown ?? "", dialect: dialect)
    for note in result.notes where hasRoom(for: note.rule) {
      let example = """
        <article><h3><span class="\(note.weight)">\(note.weight)</span> \(title)</h3>
        <p>Line \(note.line): \(HTMLRenderer.escape(note.message))</p>
        \(excerpts.comparison(at: note.line))</article>
        """
      examples[note.rule, default: []].append(example)
    }
  }

  func document(for tally: Tally) -> String {
    let sections = (CheckSettings.ruleNames + [Self.otherFaults]).compactMap { rule -> String? in
      guard let shown = examples[rule], let count = counts[rule] else { return nil }
      let extent = count > shown.count ? "the first \(shown.count) of \(count)" : String(count)
      return "<h2 id=\"\(rule.replacing(" ", by: "-"))\">\(rule) <small>\(extent)</small></h2>\n"
        + shown.joined(separator: "\n")
    }
    return """
      <!DOCTYPE html>
      <html lang="en"><head><meta charset="utf-8">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <title>mdstream check</title><style>\(HTMLPage.styleSheet)\(Self.styleSheet)</style></head>
      <body><h1>mdstream check</h1>
      <p>\(HTMLRenderer.escape(String(tally.summary.prefix { $0 != "\n" })))</p>
      \(chart(of: tally))
      \(sections.joined(separator: "\n"))
      </body></html>

      """
  }

  private mutating func hasRoom(for rule: String) -> Bool {
    counts[rule, default: 0] += 1
    return counts[rule, default: 0] <= Self.examplesPerRule
  }

  private func chart(of tally: Tally) -> String {
    func share(_ rates: Tally.Rates, _ rule: String) -> Double {
      Double(rates.counts[rule] ?? 0) / Double(rates.answerCount)
    }
    let groups = tally.groups
    guard let highest = tally.rules.flatMap({ rule in groups.map { share($0.rates, rule) } }).max() else { return "" }
    let bodies = tally.rules.map { rule in
      let rows = groups.enumerated().map { index, group in
        let header = index == 0 ? "<th rowspan=\"\(groups.count)\"><a href=\"#\(rule)\">\(rule)</a></th>" : ""
        let name = tally.isGrouped ? "<td>\(HTMLRenderer.escape(group.name))</td>" : ""
        let style =
          "width: \(Int(share(group.rates, rule) / highest * 100))%; background: hsl(\(210 + index * 137) 50% 55%)"
        let count = "\(group.rates.counts[rule] ?? 0) of \(group.rates.answerCount)"
        return """
          <tr>\(header)\(name)<td class="bar"><div style="\(style)"></div></td><td class="figure">\(group.rates.percentage(of: rule))</td>\
          <td class="figure">\(count)</td></tr>
          """
      }
      return "<tbody>\(rows.joined())</tbody>"
    }
    return
      "<table class=\"chart\"><caption>The share of answers that break each rule</caption>\(bodies.joined())</table>"
  }

  private static let styleSheet = """
    body { max-width: 76rem; margin: 2rem auto; padding: 0 1rem; font: 1rem/1.5 system-ui, sans-serif; }
    h2 { margin-top: 2em; }
    small, .number, caption { color: GrayText; font-weight: normal; }
    .chart { width: 100%; border-collapse: collapse; white-space: nowrap; }
    .chart caption { text-align: start; }
    .chart tbody { border-top: 1px solid #8884; }
    .chart :is(th, td) { padding: .2em .6em; text-align: start; }
    .chart .bar { width: 100%; }
    .chart .bar div { height: .9em; border-radius: 2px; }
    .chart .figure { text-align: end; font-variant-numeric: tabular-nums; }
    article { margin: 1em 0; padding: .8em 1em; border: 1px solid #8886; border-radius: 8px; }
    article > :is(h3, p) { margin: 0; font-size: 1em; overflow-wrap: anywhere; }
    .failure, .warning, .known { padding: .1em .5em; border-radius: 1em; background: #8884; font-size: .8em; }
    .failure { background: #e5484d55; }
    .warning { background: #f5a62355; }
    .pair { display: grid; grid-template-columns: 1fr 1fr; gap: 1em; margin-top: .6em; }
    .pair > * { max-width: none; max-height: 22em; min-width: 0; margin: 0; overflow: auto; }
    article > pre, .pair > pre { padding: .6em; border-radius: 6px; background: #8881; white-space: pre-wrap; }
    .number { display: inline-block; width: 3em; user-select: none; }

    """
}
