import MDChat

extension Presentation {
  /// A button that acts on a whole message.
  public struct Control: Identifiable, Hashable, Sendable {
    /// What it does.
    @nonexhaustive
    public enum Kind: Hashable, Sendable {
      case copy, retry, regenerate, previousVersion, nextVersion
    }

    /// What it does. A row has no two of a kind.
    public let id: Kind
    /// The id of the message.
    public let message: String
    /// The version that it leads to. Nil for the other kinds, and where there is none.
    public fileprivate(set) var version: Int?

    /// False before the first version and after the last.
    public var isEnabled: Bool { version != nil || ![.previousVersion, .nextVersion].contains(id) }

    /// Its name.
    public var phrase: Phrase {
      switch id {
      case .copy: .copy
      case .retry: .retry
      case .regenerate: .regenerate
      case .previousVersion: .previousVersion
      case .nextVersion: .nextVersion
      }
    }
  }

  /// The buttons that belong to a row. Only the first row of a prompt, a failed delivery and a reply's status have any.
  ///
  /// - Complexity: O(the rows of its message) for a reply that has ended, and O(log n) otherwise.
  public func controls(ofRowAt index: Int) -> [Control] {
    let row = rows[index]
    let message = row.id.message
    let own = controlKinds(of: row, at: index).map { Control(id: $0, message: message) }
    guard let version = row.version else { return own }
    let (previous, next) = (version.index - 1, version.index + 1)
    return own + [
      Control(id: .previousVersion, message: message, version: previous >= 0 ? previous : nil),
      Control(id: .nextVersion, message: message, version: next < version.count ? next : nil),
    ]
  }

  private func controlKinds(of row: Row, at index: Int) -> [Control.Kind] {
    if let prompt = row.prompt { return prompt.text.isEmpty ? [] : [.copy] }
    if row.content == .delivery(.failed) { return [.retry] }
    guard case .status(let status, _) = row.content, row.state != .growing else { return [] }
    let formats = rows[..<index].reversed().prefix { $0.id.message == row.id.message }.map(\.format)
    let copying: [Control.Kind] = formats.contains(where: \.isAnswer) ? [.copy] : []
    guard status == .finished else { return copying + [.retry] }
    // No model can say again what a person has said, or answer where nothing was asked.
    let isFirstMessage = formats.count == index
    let canRegenerate = !isFirstMessage && !formats.contains(where: \.isByPerson)
    return canRegenerate ? copying + [.regenerate] : copying
  }
}

extension Presentation.Format {
  fileprivate var isAnswer: Bool {
    let isBeside = [.title, .toolCall, .card, .source, .handoff, .note, .attachment].contains(role)
    return !isBeside && !isReasoning && author?.isSubagent != true
  }

  fileprivate var isByPerson: Bool {
    if case .agent = author { true } else { false }
  }
}
