import MDChat

/// Carries out an action of a card, and returns how that stands then.
public typealias SubmissionHandler = @MainActor (Card.Submission) async -> Card.Action.State

@available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
extension PresentationModel {
  /// Shows a reply until it is final or the task is cancelled. What it holds already is not announced.
  public func follow(_ live: LiveReply, announce: (String) -> Void) async {
    await follow(await live.updates(), announce: announce) { update(to: $0) }
  }

  /// Takes an action of a reply's card unless that has been done, and shows it as loading until `handler` returns.
  public func submit(_ submission: Card.Submission, to live: LiveReply, handler: SubmissionHandler) async {
    guard await live.take(action: submission.action.id, ofCard: submission.card) else { return }
    await show(.loading, of: submission, in: live)
    await show(await handler(submission), of: submission, in: live)
  }

  func follow<Version>(
    _ versions: AsyncStream<Version>, announce: (String) -> Void, show: (Version) -> Presentation.Changes
  ) async where Version: Sendable {
    var announcer = Announcer(for: presentation)
    var isFirst = true
    for await version in versions {
      let sentence = announcer.announcement(of: show(version))
      if let sentence, !isFirst { announce(sentence) }
      isFirst = false
    }
  }

  private func show(_ state: Card.Action.State, of submission: Card.Submission, in live: LiveReply) async {
    await live.setState(state, ofAction: submission.action.id, inCard: submission.card)
    let reply = await live.reply
    // A final reply has no more updates.
    if reply.isFinal { update(to: reply) }
  }
}
