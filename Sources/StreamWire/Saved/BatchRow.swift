import MDBytes
import MDJSON

/// A record that holds a provider's response, as the results of a batch do. The response is found by its shape.
package struct BatchRow {
  private static let requestKeys = Set(words: "request modelInput input prompt params")

  private let record: JSON
  /// Missing if the request has failed, or if it is not sure which is the answer.
  package let body: JSON

  package init?(_ record: JSON) {
    let hasRequest = record["request"].isObject
    // A model's own JSON may well have a `key` and a `result`.
    let hasID = record["custom_id"].or(record["recordId"]).exists || (record["key"].exists && !record["result"].exists)
    let outcome = record["response"].or(record["result"]).or(record["modelOutput"]).or(record["error"])
    let hasFailed = record["error"].isString || (hasRequest && record["status"].string?.isEmpty == false)
    let isLabelled = (hasID || hasRequest) && (outcome.isObject || hasFailed)
    // The events of some streams hold a whole response too.
    guard isLabelled || !WireFormat.isKnownEvent(record) else { return nil }
    let members = record.members.filter { !Self.requestKeys.contains($0.key) }.map(\.value)
    let bodies = members.flatMap {
      Self.isBody($0) ? [$0] : ($0.members.map(\.value) + $0.elements).filter(Self.isBody)
    }
    guard isLabelled || !bodies.isEmpty else { return nil }
    self.record = record
    // Beside another text or another response, it may be a judge's and not the answer.
    let isSure = bodies.count == 1 && (isLabelled || TextKeys.pointer(toStringIn: record) == nil)
    body = isSure ? bodies[0] : .missing
  }

  private static func isBody(_ value: JSON) -> Bool { value.isObject && WireFormat.isKnownBody(value) }

  /// Whether the request has failed, whatever its body says.
  package var hasErrorStatus: Bool { record["response"]["status_code"].int ?? 0 >= 400 || record["error"].isObject }

  /// What the record says of a request that gave no response.
  package var failure: String? {
    let result = record["result"]
    let holders = [record["response"]["body"], record["response"], record["modelOutput"], result["error"], record]
    let message = holders.lazy.compactMap { ErrorBody($0).message }.first
    let state = result["type"].string.flatMap { $0 == "succeeded" ? nil : "the request is \($0)" }
    return [message, state, record["status"].string].compactMap(\.self).first { !$0.isEmpty }
  }
}
