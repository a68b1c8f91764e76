import Foundation

/// What has been posted, so that a test can see what a model would have been told.
final class Journal: @unchecked Sendable {
  static let shared = Journal()

  private let lock = NSLock()
  private var entries: [String] = []
  private var counts: [String: Int] = [:]

  /// A JSON array.
  var text: String { lock.withLock { "[" + entries.joined(separator: ",") + "]" } }

  /// Returns how many requests have ended in these words.
  func note(_ body: Data, saying words: String, lastID: Int?) -> Int {
    lock.withLock {
      entries.append(
        #"{"lastEventID":\#(lastID.map(String.init) ?? "null"),"body":\#(String(decoding: body, as: UTF8.self))}"#)
      counts[words, default: 0] += 1
      return counts[words, default: 0]
    }
  }
}
