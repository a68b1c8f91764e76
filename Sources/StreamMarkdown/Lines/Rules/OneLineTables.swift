import MDBytes

extension LineRule {
  /// Gives a table back the line ends that it has lost: `| a | b | |---|---| | 1 | 2 |`.
  static let oneLineTables = LineRule(name: .lenientTables, stage: .written, triggers: [.start("|")]) { line, context in
    if case .table = context.leaf { return }
    let start = context.prefix.first
    guard context.dialect.hasGitHubExtensions, !line.place.isRest, line.text.has("|", at: start) else { return }
    guard line.text.contains(text: "--"), let starts = rowStarts(in: line.text, from: start) else { return }
    let rows = zip(starts, starts.dropFirst() + [line.text.count]).map { start, end in
      let length = line.text[start..<end].withoutEndSpace.count
      let place = Place(offset: line.place.offset(ofColumn: start), end: line.place.offset(ofColumn: start + length))
      var row = SourceLine(text: Array(line.text[start..<end]), place: place)
      row.insert(context.matchedPrefix, at: 0)
      return row
    }
    let header = line.split(upTo: starts[1], from: starts[1], prefix: [])[0]
    context.verdict = .replace([header] + rows.dropFirst())
  }

  /// Nil unless the second row is one of delimiters, and every row has as many cells.
  private static func rowStarts(in text: [UInt8], from start: Int) -> [Int]? {
    let pipes = text.indices[start...].filter { text[$0] == "|" && !text.has("\\", at: $0 - 1) }
    func cell(after pipe: Int) -> ArraySlice<UInt8> { text[pipes[pipe] + 1..<pipes[pipe + 1]] }
    func isBlank(after pipe: Int) -> Bool { cell(after: pipe).allSatisfy { $0.isSpaceOrTab } }
    func isDelimiter(after pipe: Int) -> Bool {
      cell(after: pipe).contains(text: "--") && cell(after: pipe).allSatisfy { $0.isAny(of: "-: ") }
    }
    // A row has one pipe more than it has cells.
    guard let pipeCount = pipes.indices.dropLast().first(where: isDelimiter), pipeCount > 2 else { return nil }
    guard pipes.count >= 2 * pipeCount, (pipeCount..<2 * pipeCount - 1).allSatisfy(isDelimiter) else { return nil }
    let rows = stride(from: 0, to: pipes.count, by: pipeCount)
    return rows.dropFirst().allSatisfy { isBlank(after: $0 - 1) } ? rows.map { pipes[$0] } : nil
  }
}
