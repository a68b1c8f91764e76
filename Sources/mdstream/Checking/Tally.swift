import MDRender

/// The counts of a whole run.
struct Tally {
  /// How many answers there are, and how many of them break each rule.
  struct Rates {
    var answerCount = 0
    var counts: [String: Int] = [:]

    func percentage(of rule: String) -> String {
      let tenths = (counts[rule, default: 0] * 1000 + answerCount / 2) / max(1, answerCount)
      return "\(tenths / 10).\(tenths % 10)%"
    }
  }

  private static let noGroup = "(none)"
  private static let tableWidth = 120

  var fileCount = 0
  private(set) var answerCount = 0
  private(set) var failedCount = 0
  private(set) var unreadCount = 0
  private(set) var warningCount = 0
  private(set) var knownCount = 0
  private var recordedCount = 0
  private var comparedCount = 0
  private var frameCount = 0
  private var retractionCount = 0
  private var rates: [String: Rates] = [:]
  let isGrouped: Bool

  init(isGrouped: Bool) {
    self.isGrouped = isGrouped
  }

  var status: ExitStatus { failedCount > 0 ? .failure : unreadCount > 0 ? .badInput : .success }
  var passedCount: Int { answerCount - failedCount - unreadCount }
  var groups: [(name: String, rates: Rates)] { rates.sorted { $0.key < $1.key }.map { ($0, $1) } }
  var lacksGroups: Bool { Array(rates.keys) == [Self.noGroup] }
  /// Those that some answer breaks.
  var rules: [String] { CheckSettings.ruleNames.filter { rule in rates.values.contains { $0.counts[rule] != nil } } }

  mutating func add(_ result: CaseResult) {
    answerCount += 1
    if !result.failures.isEmpty { failedCount += 1 } else if result.problem != nil { unreadCount += 1 }
    warningCount += result.notes.count { $0.weight == .warning }
    knownCount += result.notes.count { $0.weight == .known }
    if result.expectation == .recorded { recordedCount += 1 }
    if result.expectation == .compared { comparedCount += 1 }
    guard let report = result.report, report.problem == nil else { return }
    frameCount += report.frameCount
    retractionCount += report.retractionCount
    let group = isGrouped ? result.group ?? Self.noGroup : "all"
    rates[group, default: Rates()].answerCount += 1
    for rule in Set(result.notes.map(\.rule)) { rates[group]?.counts[rule, default: 0] += 1 }
  }

  var summary: String {
    let known = knownCount > 0 ? ", \(knownCount) in the baseline" : ""
    let hundredths = (retractionCount * 100_000 + frameCount / 2) / max(1, frameCount)
    let rate = "\(hundredths / 100).\(hundredths / 10 % 10)\(hundredths % 10)"
    return """
      \(answerCount.counting("answer")) in \(fileCount.counting("file")): \(passedCount) passed, \(failedCount) failed, \
      \(unreadCount) unreadable, \(warningCount.counting("warning"))\(known)
      \(recordedCount > 0 ? "\(recordedCount) recorded in" : "\(comparedCount) compared with") expected files
      \(frameCount > 0 ? "\(rate) retractions per 1,000 frames (\(frameCount.counting("frame")))\n" : "")
      """
  }

  /// A row for each group, and a column for each rule. The rules that do not fit go in another table below.
  var table: String {
    let groups = groups
    let lead = [
      Self.column("group", groups.map(\.name.withVisibleControls), isFigures: false),
      Self.column("answers", groups.map { String($0.rates.answerCount) }),
    ]
    var tables = [lead]
    for rule in rules {
      let column = Self.column(rule, groups.map { $0.rates.percentage(of: rule) })
      let last = tables[tables.count - 1]
      let fits = Self.line(0, of: last + [column]).count <= Self.tableWidth
      if !fits, last.count > lead.count { tables.append(lead) }
      tables[tables.count - 1].append(column)
    }
    let texts = tables.map { table in (0...groups.count).map { Self.line($0, of: table) + "\n" }.joined() }
    return texts.joined(separator: "\n")
  }

  /// Its cells, padded to one width.
  private static func column(_ header: String, _ values: [String], isFigures: Bool = true) -> [String] {
    let cells = [header] + values
    let width = cells.map(\.count).max() ?? 0
    return cells.map { cell in
      let padding = String(repeating: " ", count: width - cell.count)
      return isFigures ? padding + cell : cell + padding
    }
  }

  private static func line(_ index: Int, of columns: [[String]]) -> String {
    columns.map { $0[index] }.joined(separator: "  ")
  }
}

extension Int {
  func counting(_ noun: String) -> String { "\(self) \(noun)\(self == 1 ? "" : "s")" }
}
