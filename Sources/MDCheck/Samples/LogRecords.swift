import MDJSON
import StreamWire

/// Knows the records that teams keep.
struct LogRecords: Sendable {
  private static let textKeys = ["text", "content", "output", "response", "answer", "completion"]

  let pointer: JSONPointer?
  private let pointerText: String
  private let format: WireFormat
  private let group: JSONPointer?

  init(format: WireFormat, pointer: String?, group: String?) {
    self.format = format
    self.pointer = pointer.flatMap { JSONPointer($0) }
    pointerText = pointer ?? ""
    self.group = group.flatMap { JSONPointer($0) }
  }

  /// Whether these are records of a known kind, and not the events of one stream.
  func isLog(startingWith records: [JSON]) -> Bool {
    guard let first = records.first else { return false }
    if Self.isBatchResult(first) || first["messages"][0]["role"].isString { return true }
    guard records.count > 1 else { return false }
    let isMessage = first["role"].isString && !first["type"].exists && first["content"].exists
    if isMessage { return true }
    return areWholeResponses(records) && !Self.mayBeGeminiStream(records)
  }

  /// Why a file that is no known log must not pass as one answer, if so.
  func ambiguity(of records: [JSON]) -> String? {
    guard records.count > 1, let first = records.first else { return nil }
    if areWholeResponses(records) {
      // The chunks of a stream share their id, or have no counts until the last.
      guard !first["responseId"].exists, first["usageMetadata"]["candidatesTokenCount"].exists else { return nil }
      return "this may be one stream or several answers; say which with '--from gemini' or "
        + "'--text-at /candidates/0/content/parts/0/text'"
    }
    var decoder = WireDecoder()
    guard case .jsonAnswer = (decoder.decode(first.source.utf8) + decoder.finish()).first else { return nil }
    let found = records.flatMap { $0.members }.first { $0.value.isString && Self.textKeys.contains($0.key) }
    return found.map {
      "this may be a log or one JSON answer; say which with '--text-at /\($0.key)' or '--from markdown'"
    }
  }

  /// With a pointer, `id` comes first, since expected files hold that name.
  func name(of record: JSON) -> String? {
    let ownName = record["custom_id"].or(record["key"])
    return (pointer == nil ? ownName.or(record["id"]) : record["id"].or(ownName)).or(record["responseId"]).text
  }

  /// A batch result may have it in its response.
  func group(of record: JSON) -> String? {
    group.flatMap { record[$0].or(Self.body(of: record)[$0]).text }
  }

  func samples(in record: JSON, atLine line: Int) -> [Sample] {
    if let pointer { return [sample(in: record, at: pointer, line: line)] }
    if record["messages"].isArray, !record["choices"].or(record["response"]).exists {
      let turns = record["messages"].elements.compactMap { Self.sample(ofMessage: $0) }
      return turns.isEmpty ? [Sample(problem: "line \(line) has no message of the model's")] : turns
    }
    if record["role"].isString, !record["type"].exists { return Self.sample(ofMessage: record).map { [$0] } ?? [] }
    let body = Self.body(of: record)
    if let state = record["result"]["type"].string, !body.isObject {
      return [Sample(problem: "the request is \(state)")]
    }
    if body.isString { return [Sample(markdown: body.string ?? "")] }
    var sample = Sample(bytes: body.source.utf8, format: format)
    var decoder = WireDecoder(format: format)
    if case .jsonAnswer = (decoder.decode(sample.bytes) + decoder.finish()).first {
      sample.problem = "line \(line) is no known response; see --text-at"
    }
    return [sample]
  }

  private func sample(in record: JSON, at pointer: JSONPointer, line: Int) -> Sample {
    let holders = pointer.ancestors.map { record[$0] }
    var sample = Sample(markdown: record[pointer].string ?? "")
    sample.finishReason = holders.lazy.compactMap { Self.finishReason(in: $0) }.first
    sample.callsTools = sample.finishReason == .toolCalls || holders.contains { Self.callsTools($0) }
    if !record[pointer].isString, !sample.callsTools { sample.problem = "line \(line) has no text at \(pointerText)" }
    return sample
  }

  private static func sample(ofMessage message: JSON) -> Sample? {
    guard ["assistant", "model"].contains(message["role"].string) else { return nil }
    let content = message["content"].or(message["parts"])
    var sample = Sample(markdown: content.string ?? content.elements.compactMap { $0["text"].string }.joined())
    sample.finishReason = finishReason(in: message)
    sample.callsTools = callsTools(message)
    return sample
  }

  private static func finishReason(in holder: JSON) -> FinishReason? {
    FinishReason(holder["finish_reason"].or(holder["stop_reason"]).or(holder["finishReason"]).or(holder["done_reason"]))
  }

  private static func callsTools(_ message: JSON) -> Bool {
    message["tool_calls"][0].or(message["function_call"]).exists
      || message["content"].elements.contains { $0["type"].string == "tool_use" }
  }

  private static func isBatchResult(_ record: JSON) -> Bool {
    record["custom_id"].or(record["key"]).exists && record["response"].or(record["result"]).or(record["error"]).isObject
  }

  private static func body(of record: JSON) -> JSON {
    guard isBatchResult(record) || record["messages"].isArray else { return record }
    let result = record["result"]
    if result.exists { return result["message"].or(result["error"]) }
    return record["response"]["body"].or(record["response"]).or(record)
  }

  /// Whether each of the first two says by itself how it ended.
  private func areWholeResponses(_ records: [JSON]) -> Bool {
    records.prefix(2).allSatisfy { record in
      if record["choices"][0]["message"].exists, !record["choices"][0]["delta"].exists { return true }
      var decoder = WireDecoder(format: format)
      let events = decoder.decode(record.source.utf8)
      return !record["choices"][0]["delta"].exists && events.contains { $0.concludes }
    }
  }

  /// Older models say `STOP` on every chunk.
  private static func mayBeGeminiStream(_ records: [JSON]) -> Bool {
    records[0]["candidates"].exists && records[0]["responseId"].text == records[1]["responseId"].text
  }
}

extension WireEvent {
  fileprivate var concludes: Bool {
    switch self {
    case .finish, .end: true
    case .failure(let failure): failure.kind == .server
    default: false
    }
  }
}
