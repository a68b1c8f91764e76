import MDJSON
import StreamWire

/// Knows the records that teams keep.
struct LogRecords: Sendable {
  let pointer: JSONPointer?
  private let format: WireFormat

  init(format: WireFormat, pointer: JSONPointer?) {
    self.format = format
    self.pointer = pointer
  }

  /// Whether these are records of a known kind, and not the events of one stream.
  func isLog(startingWith records: [JSON]) -> Bool {
    guard let first = records.first else { return false }
    let isKnownKind = EvaluationLog(first) != nil || BatchRow(first) != nil || first["messages"][0]["role"].isString
    if isKnownKind { return true }
    guard records.count > 1 else { return false }
    let isMessage = first["role"].isString && !first["type"].exists && first["content"].exists
    // The first may be a header, and a later one a record that has to be refused.
    let known = records.filter(WireFormat.isKnownEvent)
    return isMessage || (!known.isEmpty && areWholeResponses(known) && !Self.mayBeGeminiStream(known))
  }

  /// Whether these may be the chunks of one of Gemini's streams as well as several of its answers.
  func isAmbiguous(_ records: [JSON]) -> Bool {
    guard records.count > 1, areWholeResponses(records) else { return false }
    // The chunks of a stream share their id, or have no counts until the last.
    return !records[0]["responseId"].exists && records[0]["usageMetadata"]["candidatesTokenCount"].exists
  }

  func rows(in record: JSON, atLine line: Int) -> [Row] {
    if let pointer { return pointer.matches(in: record).map { row(at: $0, of: pointer, line: line) } }
    if let log = EvaluationLog(record) { return log.rows }
    let batch = BatchRow(record)
    let name = Self.ownName(of: record).or(record["id"]).or(record["responseId"]).text
    let samples = samples(in: record, batch: batch, atLine: line)
    return [Row(holders: [record, batch?.body ?? .missing], name: name, samples: samples)]
  }

  private func samples(in record: JSON, batch: BatchRow?, atLine line: Int) -> [Sample] {
    let unknown = Sample(problem: "line \(line) is no known response; see --text-at")
    if let batch, !batch.body.exists { return [batch.failure.map(Sample.init(failure:)) ?? unknown] }
    if batch == nil, record["messages"].isArray, !record["choices"].exists {
      if let text = record["response"].string { return [Sample(markdown: text)] }
      // Beside another text, the messages may be only the prompt.
      let hasOtherText = record.members.contains { TextKeys.usual.contains($0.key) && $0.value.exists }
      return hasOtherText ? [unknown] : Self.turns(in: record["messages"], atLine: line)
    }
    if record["role"].isString, !record["type"].exists { return [Sample(message: record)].compactMap(\.self) }
    let body = (batch?.body ?? record).source.utf8
    let survey = Survey(of: body, format: format)
    guard survey.isResponse else { return [unknown] }
    var sample = Sample(bytes: body, format: format)
    if let batch, batch.hasErrorStatus { sample.ending = Sample(failure: batch.failure ?? "no reason given").ending }
    return sample.eachChoice(count: survey.choiceCount)
  }

  private static func turns(in messages: JSON, atLine line: Int) -> [Sample] {
    var turns = messages.elements.compactMap(Sample.init(message:))
    for index in turns.indices.dropFirst() { turns[index].name = "turn \(index + 1)" }
    return turns.isEmpty ? [Sample(problem: "line \(line) has no message of the model's")] : turns
  }

  private func row(at match: JSONPointer.Match, of pointer: JSONPointer, line: Int) -> Row {
    let holders = Array(match.holders.reversed())
    var sample = Sample(markdown: match.value.string ?? "")
    sample.note(endingIn: holders)
    let isOnlyCall = sample.callsTools && !match.value.elements.contains { $0["text"].isString }
    if !match.value.isString, !isOnlyCall { sample.problem = "line \(line) has no text at \(pointer.text)" }
    // `id` comes first, since expected files hold that name.
    let named = match.element == nil ? holders.suffix(1) : holders[...]
    let name = named.lazy.compactMap { $0["id"].or(Self.ownName(of: $0)).or($0["responseId"]).text }.first
    let body = holders.last.flatMap(BatchRow.init)?.body ?? .missing
    return Row(
      holders: named + [body], name: name, samples: [sample], offset: match.element?.range.lowerBound, match: match)
  }

  private static func ownName(of record: JSON) -> JSON { record["custom_id"].or(record["key"]).or(record["recordId"]) }

  private func areWholeResponses(_ records: [JSON]) -> Bool {
    records.prefix(2).allSatisfy { record in
      let choice = record["choices"][0]
      return !choice["delta"].exists
        && (choice["message"].exists || Survey(of: record.source.utf8, format: format).concludes)
    }
  }

  /// Older models say `STOP` on every chunk.
  private static func mayBeGeminiStream(_ records: [JSON]) -> Bool {
    records.count > 1 && records[0]["candidates"].exists
      && records[0]["responseId"].text == records[1]["responseId"].text
  }
}
