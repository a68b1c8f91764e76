import MDChat
import Observation

/// All that a scrolling view of a `LiveConversation` decides: its rows, the reader's place, and what its buttons do.
@available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
@MainActor @Observable
public final class ConversationModel {
  /// Gives the messages before the one with an id, oldest first. None means that there are no more.
  public typealias PageLoader = @MainActor (Conversation.Message.ID?) async throws -> [Conversation.Message]

  /// How it stands with older messages.
  public enum History: Hashable, Sendable {
    case mayHaveMore, loading, failed, complete
  }

  /// What to draw.
  public let rows: PresentationModel
  /// How it stands with older messages.
  public private(set) var history = History.mayHaveMore
  /// Whether the view keeps showing the end.
  public private(set) var isFollowing = true
  /// Goes up whenever the view should scroll to the end.
  public private(set) var scrollCount = 0

  private let chat: LiveConversation
  private var topGroup: RowGroup.ID?
  @ObservationIgnored private var follower = TailFollower()

  /// It has no rows until ``follow(announce:)`` is called.
  public init(_ chat: LiveConversation, options: Presentation.Options = Presentation.Options()) {
    self.chat = chat
    rows = PresentationModel(options: options)
  }

  /// The group that must stay where it is on the screen. The view sets it to its topmost. Nil while following.
  public var anchor: RowGroup.ID? {
    get { topGroup }
    set { topGroup = isFollowing ? nil : newValue }
  }

  /// Keeps the rows up to date until the task is cancelled, which stops no reply.
  public func follow(announce: (String) -> Void) async {
    await rows.follow(await chat.updates(), announce: announce) { update(to: $0) }
  }

  /// Takes each new geometry of the view.
  public func move(to geometry: TailFollower.Geometry) {
    if follower.move(to: geometry) { scrollCount += 1 }
    noteFollowing()
  }

  /// Goes to the end, and follows it from there.
  public func jumpToEnd() {
    follower.isFollowing = true
    scrollCount += 1
    noteFollowing()
  }

  /// Does what a button says. One that asks the model returns when the reply has ended.
  public func perform(_ control: Presentation.Control, copy: (String) -> Void) async {
    switch control.id {
    case .copy: copy(rows.presentation.export(message: control.message, as: await copyForm(of: control.message)))
    case .retry: await chat.retry(control.message)
    case .regenerate: await chat.regenerate(control.message)
    case .previousVersion, .nextVersion:
      if let version = control.version { await chat.select(version: version, of: control.message) }
    }
  }

  /// Takes an action of a card. One for the host goes to `handler` alone, and any other to the server alone.
  public func submit(_ action: Card.Action, on card: Card, form: CardForm, handler: SubmissionHandler) async {
    let submission = await chat.submit(action: action.id, ofCard: card.id, values: form.entered)
    guard let submission, submission.action.mode == .hostAction else { return }
    await chat.setState(await handler(submission), ofAction: action.id, inCard: card.id)
  }

  /// Asks for one older page, unless one is on its way or there are no more.
  public func loadEarlier(with load: PageLoader) async {
    guard history == .mayHaveMore || history == .failed else { return }
    history = .loading
    do {
      let page = try await load(await chat.conversation.messages.first?.id)
      await chat.prepend(page)
      history = page.isEmpty ? .complete : .mayHaveMore
    } catch {
      history = .failed
    }
  }

  /// Shows a version of the conversation, and keeps the reader's place in it.
  @discardableResult
  package func update(to conversation: Conversation) -> Presentation.Changes {
    let oldFirst = rows.groups.first?.id
    let changes = rows.update(to: conversation)
    if changes.rowEdits.contains(where: \.bringsNewPrompt) { jumpToEnd() }
    // A reader who is above every group, at the button for an older page, has no anchor yet.
    if anchor == nil, oldFirst != rows.groups.first?.id { anchor = oldFirst }
    let hasLostAnchor = changes.rowEdits.contains { $0.kind == .remove && $0.row.id.message == anchor?.message }
    if hasLostAnchor, !rows.groups.reversed().contains(where: { $0.id == anchor }) { anchor = nil }
    return changes
  }

  private func noteFollowing() {
    guard isFollowing != follower.isFollowing else { return }
    isFollowing = follower.isFollowing
    topGroup = nil
  }

  /// A prompt is no markdown, and escapes would change it.
  private func copyForm(of id: Conversation.Message.ID) async -> Presentation.ExportForm {
    if case .user = await chat.conversation.message(id) { .plainText } else { .markdown }
  }
}

extension Presentation.RowEdit {
  fileprivate var bringsNewPrompt: Bool { kind == .insert && !isHistory && row.prompt != nil }
}
