import Observation

/// A ``LiveReply`` as a model that a view can observe.
@available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
@MainActor @Observable
public final class ReplyModel {
  /// The latest version.
  public private(set) var reply: Reply

  /// - Parameter reply: What to show until ``follow(_:)`` is called, as in a preview.
  public init(reply: Reply = Reply()) {
    self.reply = reply
  }

  /// Keeps ``reply`` up to date, until it is final or this task is cancelled.
  public func follow(_ live: LiveReply) async {
    for await update in await live.updates() { reply = update }
  }
}
