import MDRender

struct JUnit {
  private var cases = ""

  mutating func add(_ result: CaseResult) {
    cases += Self.testCase(result)
  }

  func document(for tally: Tally) -> String {
    let counts = #"tests="\#(tally.answerCount)" failures="\#(tally.failedCount)" errors="\#(tally.unreadCount)""#
    return """
      <?xml version="1.0" encoding="UTF-8"?>
      <testsuites \(counts)>
      <testsuite name="mdstream check" \(counts)>
      \(cases)</testsuite>
      </testsuites>

      """
  }

  private static func testCase(_ result: CaseResult) -> String {
    var body = result.problem.map { #"<error message="\#(escaped($0))"/>"# } ?? ""
    if let first = result.failures.first {
      let message = escaped(String(first.prefix { $0 != "\n" }))
      body += #"<failure message="\#(message)">\#(escaped(result.failures.joined(separator: "\n")))</failure>"#
    }
    if !result.warnings.isEmpty {
      body += "<system-out>\(escaped(result.warnings.joined(separator: "\n")))</system-out>"
    }
    return #"<testcase classname="\#(escaped(result.path))" name="\#(escaped(result.title))">\#(body)</testcase>\#n"#
  }

  /// XML 1.0 cannot hold most controls, or U+FFFE and U+FFFF, even escaped.
  private static func escaped(_ text: String) -> String {
    text.unicodeScalars.map { scalar in
      switch scalar.value {
      case 0x0A: "\n"
      case 0x22, 0x26, 0x3C, 0x3E: "&#\(scalar.value);"
      case 0xFFFE, 0xFFFF: "\u{FFFD}"
      default: String(scalar).withVisibleControls
      }
    }.joined()
  }
}
