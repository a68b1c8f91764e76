import MDJSON

/// Words what happens to a run, in the same way for every agent.
extension EventList {
  /// A denial names what was denied, and need not give all of it.
  private static let subjectLength = 500

  mutating func addRetry(attempt: JSON, of limit: JSON, cause: [JSON]) {
    let cause = cause.compactMap { $0.text }.joined(separator: " ")
    let count = attempt.int.map { ", attempt \($0)" + (limit.int.map { " of \($0)" } ?? "") } ?? ""
    add(.note("The request failed" + (cause.isEmpty ? "" : " (\(cause))") + ". Retrying" + count + "."))
  }

  mutating func addCompaction(tokensBefore: JSON) {
    add(.note("The context was compacted" + (tokensBefore.int.map { " from \($0) tokens" } ?? "") + "."))
  }

  mutating func addDenial(tool: JSON, arguments: JSON) {
    let file = arguments["file_path"].or(arguments["notebook_path"]).or(arguments["path"])
    let subject = arguments["command"].or(file).or(arguments["url"]).or(arguments["query"]).string ?? ""
    let start = subject.prefix(Self.subjectLength).prefix { !$0.isNewline }
    let shown = (start.isEmpty ? "" : " " + start) + (start.endIndex < subject.endIndex ? " ..." : "")
    add(.note("Permission was denied: " + (tool.string ?? "tool") + shown))
  }
}
