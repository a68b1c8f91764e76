import MDBytes
import MDJSON
import StreamWire

/// A record that holds a provider's response, as the results of a batch do. The response is found by its shape.
struct BatchRow {
  private static let requestKeys = Set(words: "request modelInput input prompt params")

  private let record: JSON
  /// Missing if the request has failed.
  let body: JSON

  init?(_ record: JSON) {
    let namesRequest = record["custom_id"].or(record["key"]).or(record["recordId"]).exists || record["request"].isObject
    let outcome = record["response"].or(record["result"]).or(record["modelOutput"]).or(record["error"])
    let hasFailed = record["request"].isObject && record["status"].string?.isEmpty == false
    // The events of some streams hold a whole response too.
    let isLabelled = namesRequest && (outcome.isObject || hasFailed || record["error"].isString)
    guard isLabelled || !WireFormat.isKnownEvent(record) else { return nil }
    self.record = record
    let members = record.members.filter { !Self.requestKeys.contains($0.key) }.map(\.value)
    let candidates = members + members.flatMap { $0.members.map(\.value) }
    body = candidates.first { $0.isObject && WireFormat.isKnownBody($0) } ?? .missing
    guard isLabelled || body.exists else { return nil }
  }

  /// What the record says of a request that gave no response.
  var failure: String? {
    let result = record["result"]
    let holders = [record["response"]["body"], record["response"], record["modelOutput"], result["error"], record]
    let message = holders.lazy.compactMap { ErrorBody($0).message }.first
    let state = result["type"].string.flatMap { $0 == "succeeded" ? nil : "the request is \($0)" }
    return [message, state, record["status"].string].compactMap(\.self).first { !$0.isEmpty }
  }
}
