import MDBytes
import MDJSON
import StreamWire

/// Finds the answers in a file that is given piece by piece. A log's come as they are read.
///
/// A log is JSON Lines, an array or pretty-printed records. Each is a response, a batch result, a transcript or the run of
/// an evaluation tool, or has its text at a pointer. Any other file is one answer. A file that may be a log and cannot be
/// read as one gives a sample whose report has a problem.
public struct SampleReader: Sendable {
  private enum Kind {
    case undecided, log, single
  }

  /// This many records may lack a text before the file counts as no log.
  private static let lookAhead = 10_000

  private let format: WireFormat
  private let pointer: String?
  private let log: LogRecords
  private let unread: UnreadFile
  private var labels: RowLabels
  private var kind = Kind.undecided
  private var encoding = TextEncoding()
  private var splitter = JSONRecords()
  /// The whole file so far, unless it is a log.
  private var file: [UInt8] = []
  private var held: [(record: JSONRecords.Record, json: JSON?)] = []
  /// Set if the log is what a program has saved of its conversations.
  private var saved: SavedAnswers?
  private var hasSamples = false

  /// In a pointer, a step `*` stands for each element of an array.
  ///
  /// - Parameters:
  ///   - format: That of a recorded response.
  ///   - pointer: Where the text lies in each record, or in each event of a stream of no known format.
  ///   - group: Where a record has the value for ``Sample/group``.
  public init(format: WireFormat = .auto, textAt pointer: String? = nil, groupAt group: String? = nil) {
    self.init(fileName: "", format: format, textAt: pointer, groupAt: group)
  }

  /// The same for a file whose name tells what it should hold: an empty `.jsonl` is a fault, and an empty `.md` an answer.
  ///
  /// - Parameters:
  ///   - fileName: Only its ending counts.
  ///   - format: That of a recorded response.
  ///   - pointer: Where the text lies in each record, or in each event of a stream of no known format.
  ///   - names: Where a record has the parts of its ``Sample/name``.
  ///   - group: Where a record has the value for ``Sample/group``.
  public init(
    fileName: String, format: WireFormat = .auto, textAt pointer: String? = nil, nameAt names: [String] = [],
    groupAt group: String? = nil
  ) {
    self.format = format
    self.pointer = pointer
    log = LogRecords(format: format, pointer: pointer.flatMap(JSONPointer.init(inRecord:)))
    unread = UnreadFile(name: fileName)
    labels = RowLabels(names: names, group: group, text: log.pointer)
  }

  /// Returns the samples that these bytes complete.
  public mutating func read(_ bytes: some Collection<UInt8>) -> [Sample] {
    read(bytes, isLast: false)
  }

  /// Returns the last samples.
  public mutating func finish() -> [Sample] {
    let last = read([], isLast: true)
    guard kind == .log else { return wholeFile }
    if splitter.isInOpenArray, last.last?.problem == nil { return last + [Sample(problem: "the log is cut short")] }
    return hasSamples ? last : [Sample(problem: "the log holds no answer")]
  }

  private mutating func read(_ bytes: some Collection<UInt8>, isLast: Bool) -> [Sample] {
    if kind != .log { file += bytes }
    guard kind != .single else { return [] }
    let records = encoding.convert(bytes, isLast: isLast).withUnsafeBufferPointer { splitter.read($0, isLast: isLast) }
    held += records.map { (record: $0, json: try? JSON(parsing: $0.bytes)) }
    if kind == .undecided, format == .auto, pointer == nil, let first = held.first?.json {
      saved = SavedAnswers(startingWith: first)
      if saved != nil { kind = .log }
    }
    if kind == .undecided, held.count > 3 || isLast { kind = decide(isLast: isLast) }
    guard kind == .log else { return [] }
    file = []
    var samples = held.take().flatMap { self.samples(in: $0.record, json: $0.json) }
    if isLast { samples += saved?.endAnswer() ?? [] }
    if !samples.isEmpty { hasSamples = true }
    return samples
  }

  private mutating func samples(in record: JSONRecords.Record, json: JSON?) -> [Sample] {
    if let json, let answers = saved?.read(json) { return answers }
    let broken = Row(holders: [], samples: [Sample(problem: "line \(record.line) is not JSON")])
    return labels.samples(of: json.map { log.rows(in: $0, atLine: record.line) } ?? [broken], in: record)
  }

  private func decide(isLast: Bool) -> Kind {
    let first = held.prefix(3).compactMap { $0.json }
    guard format != .markdown, first.contains(where: { $0.isObject }) else { return .single }
    guard let path = log.pointer else {
      let startsWell = held[0].json != nil || unread.isJSONLines
      return startsWell && log.isLog(startingWith: first) ? .log : .single
    }
    // One pretty-printed body is the file's only answer, and so has no name.
    let isOneBody = isLast && held.count == 1 && held[0].record.bytes.contains { $0.isLineEnd }
    if isOneBody, !path.hasWildcard, !splitter.isInOpenArray { return .single }
    let hasText = held.contains { $0.json.map(path.matches(in:))?.contains { $0.value.isString } == true }
    if hasText || log.isLog(startingWith: first) { return .log }
    return isLast || held.count > Self.lookAhead ? .single : .undecided
  }

  private var wholeFile: [Sample] {
    if let problem = unread.problem(withStart: file) { return [Sample(problem: problem)] }
    let survey = Survey(of: file, format: format)
    let records = held.prefix(3).map(\.json)
    var sample = Sample(bytes: file, format: format)
    if let pointer, !survey.isKnown, survey.isResponse || records.first??.isObject == true {
      guard let pointed = WireFormat(textAt: pointer) else {
        return [Sample(problem: "'\(pointer)' is no JSON pointer")]
      }
      sample = Sample(bytes: file, format: pointed)
      if held.count == 1, let record = held[0].json {
        sample.ending = log.rows(in: record, atLine: 1).first?.samples[0].ending
      }
    } else if format == .auto {
      sample.problem = problem(given: survey, records: records)
    }
    sample.group = records.first.flatMap(\.self).flatMap { labels.group(of: Row(holders: [$0], samples: [])) }
    return sample.eachChoice(count: survey.choiceCount)
  }

  private func problem(given survey: Survey, records: [JSON?]) -> String? {
    guard survey.isResponse else {
      var encoding = TextEncoding()
      return unread.problem(with: encoding.convert(file, isLast: true), records: records)
    }
    let known = records.compactMap(\.self)
    let startsForeign = known.count > 1 && records[0].map(WireFormat.isKnownBody) == false
    if startsForeign, let problem = UnreadFile.ambiguity(ofRecords: [known[0]]) { return problem }
    guard pointer == nil, log.isAmbiguous(known) else { return nil }
    return "this may be one stream or several answers; say which with '--from gemini' or "
      + "'--text-at /candidates/0/content/parts/0/text'"
  }
}

extension JSONPointer {
  /// The elements of a file that is an array are its records already.
  init?(inRecord text: String) {
    self.init(text.hasPrefix("/*/") ? String(text.dropFirst(2)) : text)
  }
}
