import MDCheck
import MDRender

/// What `check` writes to standard output, in each format.
extension CheckSettings.Format {
  var opening: String { self == .json ? #"{"answers":["# : "" }

  func entry(for result: CaseResult, isFirst: Bool) -> String {
    switch self {
    case .text: result.lines
    case .json: (isFirst ? "\n" : ",\n") + result.json
    case .github: result.annotations
    }
  }

  func closing(for tally: Tally) -> String {
    guard self == .json else { return (tally.isGrouped ? tally.table + "\n" : "") + tally.summary }
    let groups = tally.groups.map { name, rates in
      let counts = rates.counts.sorted { $0.key < $1.key }.map { "\($0.jsonQuoted):\($1)" }.joined(separator: ",")
      return #"{"name":\#(name.jsonQuoted),"answers":\#(rates.answerCount),"rules":{\#(counts)}}"#
    }
    return """

      ],"groups":[\(groups.joined(separator: ","))],"summary":{"answers":\(tally.answerCount),"passed":\(tally.passedCount),\
      "failed":\(tally.failedCount),"unreadable":\(tally.unreadCount),"warnings":\(tally.warningCount),"known":\(tally.knownCount)}}

      """
  }
}

extension CaseResult {
  fileprivate var lines: String {
    let notes =
      (problem.map { [("error", $0.withVisibleControls)] } ?? []) + failures.map { ("failure", $0) }
      + warnings.map { ("warning", $0) }
    return notes.map { "\(title): \($0): \($1)\n" }.joined()
  }

  fileprivate var json: String {
    let findings = notes.map { note in
      #"{"rule":\#(note.rule.jsonQuoted),"line":\#(note.line),"message":\#(note.message.jsonQuoted),"level":"\#(note.weight)"}"#
    }
    let members: [(String, String?)] = [
      ("name", (name.isEmpty ? path : name).jsonQuoted), ("file", path.jsonQuoted), ("line", line.map(String.init)),
      ("group", group?.jsonQuoted), ("finishReason", report?.finishReason.map { Statistics.name(of: $0).jsonQuoted }),
      ("problem", problem?.jsonQuoted), ("faults", "[\(faults.map(\.jsonQuoted).joined(separator: ","))]"),
      ("findings", "[\(findings.joined(separator: ","))]"),
    ]
    return "{" + members.compactMap { key, value in value.map { "\"\(key)\":\($0)" } }.joined(separator: ",") + "}"
  }

  /// In a log, each points to its record.
  fileprivate var annotations: String {
    func annotation(_ level: String, title: String, line: Int, _ message: String) -> String {
      let place = "file=\(Self.escaped(path, isProperty: true)),line=\(self.line ?? line),title=\(title)"
      return "::\(level) \(place)::\(Self.escaped((name.isEmpty ? "" : "\(name): ") + message, isProperty: false))\n"
    }
    let errors = ((problem.map { [$0] } ?? []) + faults).map {
      annotation("error", title: "mdstream check", line: 1, $0)
    }
    let findings = notes.filter { $0.weight != .known }.map { note in
      annotation(note.weight == .failure ? "error" : "warning", title: note.rule, line: note.line, note.text)
    }
    return (errors + findings).joined()
  }

  private static func escaped(_ text: String, isProperty: Bool) -> String {
    let message = text.withControlsShownByLine.replacing("%", by: "%25").replacing("\n", by: "%0A")
    return isProperty ? message.replacing(":", by: "%3A").replacing(",", by: "%2C") : message
  }
}
