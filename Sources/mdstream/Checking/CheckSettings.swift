import MDCheck

/// The options that only `check` has.
struct CheckSettings {
  enum Format: String, CaseIterable { case text, json, github }

  /// An answer that an expected file has, and its source has not.
  static let missingAnswer = "missing-answer"
  static let ruleNames = Finding.Kind.all.map(\.name) + [missingAnswer]

  var updates = false
  var isStrict = false
  var replays = true
  var format = Format.text
  var junitPath: String?
  var htmlPath: String?
  var baselinePath: String?
  var groupPointer: String?
  var namePointers: [String] = []
  var schemes: [String] = []
  var seed: Int?
  /// Whether each rule is denied or allowed. The last flag to name it counts.
  var verdicts: [String: Bool] = [:]

  func isAllowed(_ rule: String) -> Bool { verdicts[rule] == false }

  /// A record with no answer in it has not been checked, and so does not pass by default.
  func isDenied(_ rule: String, in result: CaseResult) -> Bool {
    let isEmptyRecord = result.line != nil && result.report?.lacksAnswer == true
    return verdicts[rule] ?? (isStrict || baselinePath != nil || isEmptyRecord)
  }
}
