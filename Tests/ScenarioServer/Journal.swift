import Foundation

/// What has been posted, so that a test can see what a model would have been told.
final class Journal: @unchecked Sendable {
  static let shared = Journal()

  private let lock = NSLock()
  private var entries: [String] = []
  private var counts: [String: Int] = [:]

  /// A JSON array.
  var text: String { lock.withLock { "[" + entries.joined(separator: ",") + "]" } }

  func note(_ body: Data, lastID: Int?) {
    let id = lastID.map(String.init) ?? "null"
    lock.withLock { entries.append(#"{"lastEventID":\#(id),"body":\#(String(decoding: body, as: UTF8.self))}"#) }
  }

  /// Counts one more request of a kind, and returns their number.
  func count(_ kind: String) -> Int {
    lock.withLock {
      counts[kind, default: 0] += 1
      return counts[kind, default: 0]
    }
  }
}
