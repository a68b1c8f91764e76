import Foundation

/// A person who has taken over. They write once unasked, answer each message, and leave when they are told `thanks`.
final class Desk: @unchecked Sendable {
  static let shared = Desk()

  private let condition = NSCondition()
  private var heard: [String] = []

  func hear(_ words: String) -> Response {
    condition.withLock {
      heard.append(words)
      condition.broadcast()
    }
    return .json("{}")
  }

  /// - Parameter write: Returns false once the listener has gone.
  func attend(write: (String) -> Bool) {
    var next = condition.withLock { heard.count }
    Thread.sleep(forTimeInterval: 0.7)
    var parts = Events.text("Which tea was it?")
    while write(([["type": "start"]] + parts + [["type": "finish"]]).map(Events.event).joined()) {
      let words = message(at: next)
      next += 1
      let leaving: [[String: Any]] = words == "thanks" ? [["type": "handoff-end"]] : []
      parts = Events.text(words == "thanks" ? "Any time." : "Noted. Say `thanks` when we are done.") + leaving
    }
  }

  private func message(at index: Int) -> String {
    condition.withLock {
      while heard.count <= index { condition.wait() }
      return heard[index]
    }
  }
}
