extension String {
  /// A fence or a code span around it needs more backticks than this.
  package var longestRunOfBackticks: Int {
    let runs: [String.UTF8View.SubSequence] = utf8.split { $0 != UInt8(ascii: "`") }
    return runs.map { $0.count }.max() ?? 0
  }
}
