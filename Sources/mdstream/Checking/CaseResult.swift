import MDCheck
import MDRender

/// How one sample fared.
struct CaseResult {
  enum Expectation { case none, compared, recorded }

  let path: String
  var name = ""
  /// Why it could not be checked.
  var problem: String?
  var failures: [String] = []
  var warnings: [String] = []
  var expectation = Expectation.none
  var frameCount = 0
  var retractionCount = 0

  var title: String { (name.isEmpty ? path : "\(path) (\(name))").withVisibleControls }

  var lines: String {
    let notes =
      (problem.map { [("error", $0.withVisibleControls)] } ?? []) + failures.map { ("failure", $0) }
      + warnings.map { ("warning", $0) }
    return notes.map { "\(title): \($0): \($1)\n" }.joined()
  }

  static func summary(of results: [CaseResult], fileCount: Int) -> String {
    func count(_ number: Int, _ noun: String) -> String { "\(number) \(noun)\(number == 1 ? "" : "s")" }
    let failed = results.count { !$0.failures.isEmpty }
    let unread = results.count { $0.failures.isEmpty && $0.problem != nil }
    let frames = results.reduce(0) { $0 + $1.frameCount }
    let hundredths = (results.reduce(0) { $0 + $1.retractionCount } * 100_000 + frames / 2) / max(1, frames)
    let recorded = results.count { $0.expectation == .recorded }
    return """
      \(count(results.count, "answer")) in \(count(fileCount, "file")): \(results.count - failed - unread) passed, \
      \(failed) failed, \(unread) unreadable, \(count(results.reduce(0) { $0 + $1.warnings.count }, "warning"))
      \(recorded > 0 ? "\(recorded) recorded in" : "\(results.count { $0.expectation == .compared }) compared with") expected files
      \(hundredths / 100).\(hundredths / 10 % 10)\(hundredths % 10) retractions per 1,000 frames (\(count(frames, "frame")))

      """
  }
}

extension CaseResult {
  init(path: String, name: String, report: Report, isStrict: Bool) {
    let findings = report.findings.map(\.description)
    self.init(
      path: path, name: name, problem: report.problem.map { name.isEmpty ? "\($0); see --text-at" : $0 },
      failures: report.faults.map(\.description) + (isStrict ? findings : []), warnings: isStrict ? [] : findings,
      frameCount: report.frameCount, retractionCount: report.retractionCount)
  }
}
