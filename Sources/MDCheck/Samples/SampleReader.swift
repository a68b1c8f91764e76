import MDBytes
import MDJSON
import StreamWire

/// Finds the answers in a file that is given piece by piece. A log's come as they are read.
///
/// A log is JSON Lines, an array or pretty-printed records. Each is a response, a batch result or a transcript, or has
/// its text at a pointer. Any other file is one answer.
public struct SampleReader: Sendable {
  private enum Kind {
    case undecided, log, single
  }

  /// This many records may lack a text before the file counts as no log.
  private static let lookAhead = 10_000

  private let format: WireFormat
  private let pointer: String?
  private let log: LogRecords
  private var kind = Kind.undecided
  private var encoding = TextEncoding()
  private var splitter = JSONRecords()
  /// The whole file so far, unless it is a log.
  private var file: [UInt8] = []
  private var held: [(line: Int, json: JSON?)] = []
  private var isFirstOnOneLine = true
  private var names: Set<Int> = []
  private var count = 0

  /// - Parameters:
  ///   - format: That of a recorded response.
  ///   - pointer: Where the text lies in each record, or in each event of a stream of no known format.
  ///   - group: Where a record has the value for ``Sample/group``.
  public init(format: WireFormat = .auto, textAt pointer: String? = nil, groupAt group: String? = nil) {
    self.format = format
    self.pointer = pointer
    log = LogRecords(format: format, pointer: pointer, group: group)
  }

  /// Returns the samples that these bytes complete.
  public mutating func read(_ bytes: some Collection<UInt8>) -> [Sample] {
    read(bytes, isLast: false)
  }

  /// Returns the last samples.
  public mutating func finish() -> [Sample] {
    let last = read([], isLast: true)
    return kind == .log ? last : [wholeFile]
  }

  private mutating func read(_ bytes: some Collection<UInt8>, isLast: Bool) -> [Sample] {
    if kind != .log { file += bytes }
    guard kind != .single else { return [] }
    let records = encoding.convert(bytes, isLast: isLast).withUnsafeBufferPointer { splitter.read($0, isLast: isLast) }
    if held.isEmpty, let first = records.first { isFirstOnOneLine = !first.bytes.contains { $0.isLineEnd } }
    held += records.map { (line: $0.line, json: try? JSON(parsing: $0.bytes)) }
    if kind == .undecided, held.count > 3 || isLast { kind = decide(isLast: isLast) }
    guard kind == .log else { return [] }
    file = []
    return held.take().flatMap { samples(in: $0.json, atLine: $0.line) }
  }

  private func decide(isLast: Bool) -> Kind {
    let first = held.prefix(3).compactMap { $0.json }
    guard format != .markdown, first.contains(where: { $0.isObject }) else { return .single }
    guard let path = log.pointer else {
      return held[0].json != nil && log.isLog(startingWith: first) ? .log : .single
    }
    // One pretty-printed body is the file's only answer, and so has no name.
    if isLast, held.count == 1, !isFirstOnOneLine { return .single }
    if held.contains(where: { $0.json?[path].isString == true }) || log.isLog(startingWith: first) { return .log }
    return isLast || held.count > Self.lookAhead ? .single : .undecided
  }

  private mutating func samples(in record: JSON?, atLine line: Int) -> [Sample] {
    count += 1
    let found = record.map { log.samples(in: $0, atLine: line) } ?? [Sample(problem: "line \(line) is not JSON")]
    let candidates = [record.flatMap { log.name(of: $0) }, "line \(line)"].compactMap { $0 }
    let name = candidates.first { names.insert($0.hashValue).inserted } ?? "record \(count)"
    return found.enumerated().map { index, sample in
      var sample = sample
      sample.name = index == 0 ? name : "\(name), turn \(index + 1)"
      sample.line = line
      sample.group = record.flatMap { log.group(of: $0) }
      return sample
    }
  }

  private var wholeFile: Sample {
    var sample = Sample(bytes: file, format: format)
    let records = held.prefix(3).compactMap { $0.json }
    sample.group = records.first.flatMap { log.group(of: $0) }
    guard let pointer else {
      if format == .auto, held.first?.json != nil { sample.problem = log.ambiguity(of: records) }
      return sample
    }
    guard let pointed = WireFormat(textAt: pointer) else { return Sample(problem: "'\(pointer)' is no JSON pointer") }
    var decoder = WireDecoder(format: format)
    let isUnknown = (decoder.decode(file) + decoder.finish()).contains { event in
      switch event {
      case .failure(let failure): failure.kind == .unknownFormat
      case .jsonAnswer: true
      default: false
      }
    }
    return isUnknown ? Sample(bytes: file, format: pointed) : sample
  }
}
