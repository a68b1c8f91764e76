import MDCheck
import MDRender
import StreamWire

/// How one sample fared.
struct CaseResult {
  enum Expectation { case none, compared, recorded }

  /// A finding, with what the team makes of it.
  struct Note {
    enum Weight {
      case warning, failure
      /// It is in the baseline.
      case known
    }

    let rule: String
    let line: Int
    let message: String
    var weight = Weight.warning

    var text: String { "line \(line): \(message) [\(rule)]" }
  }

  let path: String
  var name = ""
  /// Where its record starts, in a log.
  var line: Int?
  var group: String?
  /// Why it could not be checked.
  var problem: String?
  /// The promises that were broken, and any difference from the expected file.
  var faults: [String] = []
  var notes: [Note] = []
  var expectation = Expectation.none
  /// Nil if there was no answer to check.
  var report: Report?

  var title: String { (name.isEmpty ? path : "\(path) (\(name))").withVisibleControls }
  var failures: [String] { faults + notes.filter { $0.weight == .failure }.map(\.text) }
  var warnings: [String] { notes.filter { $0.weight == .warning }.map(\.text) }
}
