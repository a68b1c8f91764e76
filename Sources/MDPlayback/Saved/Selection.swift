/// What is wanted of some saved conversations.
package struct Selection: Sendable {
  package enum View: Sendable { case messages, list, outline }

  package enum Turns: Equatable, Sendable {
    /// They count from 1.
    case range(ClosedRange<Int>)
    case last

    /// From `N`, `A-B`, `A-` or `last`.
    package init?(_ text: String) {
      let bounds = text.split(separator: "-", omittingEmptySubsequences: false)
      if text == "last" {
        self = .last
        return
      }
      guard bounds.count <= 2, let first = Int(bounds[0]),
        let last = bounds.last?.isEmpty == true ? .max : bounds.last.flatMap({ Int($0) })
      else { return nil }
      guard 1 <= first, first <= last else { return nil }
      self = .range(first...last)
    }
  }

  package var view = View.messages
  /// A number, or a part of a title.
  package var conversation: String?
  package var turns: Turns?

  package init() {}

  /// Whether it means nothing for an input that is one answer.
  package var needsConversations: Bool { view == .list || conversation != nil || turns != nil }

  func includes(conversation number: Int, titled title: String) -> Bool {
    conversation.map { wanted in Int(wanted).map { $0 == number } ?? title.lowercased().contains(wanted.lowercased()) }
      ?? true
  }

  func includes(turn number: Int) -> Bool {
    if case .range(let range) = turns { range.contains(number) } else { true }
  }
}
