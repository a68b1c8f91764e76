import MDBytes
import MDChat
import MDRender
import StreamWire

/// Plays the saved conversations of all the inputs, or those parts of them that are selected, as turns.
package final class Browser {
  private struct Open {
    let number: Int
    /// Nil while it waits for its first prompt, which then serves as one.
    var title: String?
    let hasOwnTitle: Bool
    let date: String?
    var turnCount = 0
    var hasPrompt = false
    /// Whether the turn in hand has given its line to the outline.
    var isOutlined = false
    var isIntroduced = false
    /// Whether it is wanted. Nil until its title is known.
    var isWanted: Bool?
    /// The items that wait to learn whether they are wanted, each with its turn.
    var waiting: [(item: Transcript.Item, turn: Int)] = []
  }

  private static let lineLimit = 100

  package let selection: Selection
  /// Gives each turn its way to find the files that it names.
  package var findFiles: () -> FileLinks? = { nil }
  /// How the turns of the input in hand have ended.
  var outcome = Reply.Outcome()

  private let playback: Playback
  private var open: Open?
  private var conversationCount = 0
  private var wantedCount = 0
  private var mostTurns = 0
  private var hasShownTurn = false
  private var isInMessage = false
  private var outline = ""

  package init(playback: Playback, selection: Selection = Selection()) {
    self.playback = playback
    self.selection = selection
  }

  /// What the user asked for and did not get.
  package var lack: Lack? {
    if let name = selection.conversation, wantedCount == 0 {
      return Lack(message: "no conversation '\(name)' among \(conversationCount); --list shows them")
    }
    if selection.view == .list, conversationCount == 0 { return Lack(message: "no saved conversation was found") }
    guard case .range(let range) = selection.turns, !hasShownTurn, wantedCount > 0 else { return nil }
    return Lack(message: "no turn \(range.lowerBound): the conversation has \(mostTurns)")
  }

  /// Whether the one conversation that is wanted has passed.
  package var isDone: Bool { selection.conversation.flatMap { Int($0) }.map { conversationCount > $0 } ?? false }

  func read(_ item: Transcript.Item) {
    switch item {
    case .conversation(let title, let date):
      endConversation()
      conversationCount += 1
      open = Open(number: conversationCount, hasOwnTitle: title != nil, date: date)
      if let title { decide(title: Self.line(of: title)) }
    case .warning(let message): note(Reply.Outcome(notices: [.warning(message)]))
    case .speaker(let role):
      let startsTurn = role == .user || (role == .model && open?.hasPrompt == false)
      if startsTurn { startTurn(hasPrompt: role == .user) }
      pass(item)
    case .event(let event):
      // A slash command says nothing of the subject.
      let needsTitle = open?.title == nil && open?.turnCount != 0
      if case .text(let text) = event, needsTitle, !text.hasPrefix("/") { decide(title: Self.line(of: text)) }
      pass(item)
    }
  }

  func endConversation() {
    if open != nil, open?.title == nil { decide(title: "") }
    if open?.isWanted == true {
      for (item, turn) in open?.waiting.take() ?? [] { show(item, inTurn: turn) }
      finishWanted()
    }
    open = nil
  }

  /// Plays markdown of our own making.
  func play(_ markdown: String, label: Turn.Label? = nil) {
    endMessage()
    playback.play(markdown, as: label)
  }

  func note(_ other: Reply.Outcome) {
    if outcome.status == .ok { outcome.status = other.status }
    outcome.notices += other.notices.filter { $0 != .onlyReasoning && !outcome.notices.contains($0) }
  }

  private func startTurn(hasPrompt: Bool) {
    open?.turnCount += 1
    open?.hasPrompt = hasPrompt
    if selection.turns == .last { open?.waiting = [] }
  }

  private func decide(title: String) {
    guard let number = open?.number else { return }
    let isWanted = selection.includes(conversation: number, titled: title)
    open?.title = title
    open?.isWanted = isWanted
    if isWanted { wantedCount += 1 }
    guard selection.turns != .last, let waiting = open?.waiting.take(), isWanted else { return }
    for (item, turn) in waiting { show(item, inTurn: turn) }
  }

  private func pass(_ item: Transcript.Item) {
    guard let turn = open?.turnCount, open?.isWanted != false, selection.view != .list else { return }
    let needsTitle = open?.isWanted == nil && selection.conversation != nil
    if needsTitle || selection.turns == .last { open?.waiting.append((item, turn)) } else { show(item, inTurn: turn) }
  }

  private func show(_ item: Transcript.Item, inTurn number: Int) {
    guard selection.includes(turn: number) else { return }
    hasShownTurn = true
    introduce()
    switch (item, selection.view) {
    case (.speaker(let role), .messages): startMessage(by: role, inTurn: number)
    case (.event(let event), .messages): playback.applyAtOnce(event)
    case (.speaker(let role), _):
      let startsTurn = role == .user || (role == .model && open?.hasPrompt == false)
      open?.isOutlined = !startsTurn
    case (.event(.text(let text)), _) where open?.isOutlined == false:
      open?.isOutlined = true
      outline += "\(number). \(Self.line(of: text).asLiteralMarkdown)\n"
    default: break
    }
  }

  private func introduce() {
    guard let conversation = open, !conversation.isIntroduced else { return }
    open?.isIntroduced = true
    guard conversation.hasOwnTitle || conversation.number > 1 && selection.conversation == nil else { return }
    let title = conversation.hasOwnTitle ? conversation.title ?? "" : "Conversation \(conversation.number)"
    play("# \(title.asLiteralMarkdown)\n", label: .title(title))
  }

  private func startMessage(by role: Transcript.Role, inTurn number: Int) {
    endMessage()
    var turn = Turn()
    turn.saved = Turn.Saved(name: role.name, isPrompt: role == .user, number: number)
    turn.files = findFiles()
    turn.source = .file(size: 0) { _ in }
    playback.begin(turn)
    isInMessage = true
  }

  private func endMessage() {
    guard exchange(&isInMessage, with: false) else { return }
    playback.applyAtOnce(.end)
    playback.draw()
    note(playback.outcome)
  }

  private func finishWanted() {
    guard let conversation = open else { return }
    mostTurns = max(mostTurns, conversation.turnCount)
    switch selection.view {
    case .list: playback.output.append(Self.listLine(of: conversation))
    case .outline: if !outline.isEmpty { play(exchange(&outline, with: "")) }
    case .messages: endMessage()
    }
  }

  private static func listLine(of conversation: Open) -> String {
    func padded(_ number: Int) -> String {
      String(repeating: " ", count: max(0, 4 - String(number).count)) + String(number)
    }
    let turns = padded(conversation.turnCount) + (conversation.turnCount == 1 ? " turn " : " turns")
    let title = (conversation.title ?? "").withVisibleControls
    return
      "\(padded(conversation.number))  \((conversation.date ?? "          ").withVisibleControls)  \(turns)  \(title)\n"
  }

  /// The start of a text, on one line.
  static func line(of text: String) -> String {
    let words = text.prefix(4 * lineLimit).split(whereSeparator: \.isWhitespace).joined(separator: " ")
    return words.count > lineLimit ? words.prefix(lineLimit - 1) + "…" : words
  }
}

extension Transcript.Role {
  fileprivate var name: String {
    switch self {
    case .user: "User"
    case .model: "Assistant"
    case .other(let name): name.prefix(1).uppercased() + name.dropFirst()
    }
  }
}
