import ChatServer
import Foundation
import MDChat

/// The live conversation and its server, as the widgets see them.
@MainActor final class Chat {
  let live: LiveConversation
  /// As it is on show.
  private(set) var conversation = Conversation()

  private let server: Server
  private var listening: Task<Void, Never>?

  init(_ saved: Conversation, server: Server) {
    self.server = server
    live = LiveConversation(saved, now: { Date().timeIntervalSince1970 }) { conversation, reply in
      guard conversation.speaker != .model else { return await server.answer(conversation, into: reply) }
      try await server.tellPerson(conversation)
    }
  }

  /// Each version comes after the last has been drawn, so that a slow display skips some.
  func observe(_ show: @escaping @MainActor (Conversation) -> Void) {
    run { live in
      for await conversation in await live.updates() {
        await inMainLoop {
          self.conversation = conversation
          self.listenWhilePersonSpeaks()
          show(conversation)
        }
      }
    }
  }

  /// Starts a command, whose results come as updates.
  func run(_ command: @escaping @Sendable (LiveConversation) async -> Void) {
    Task.detached { [live] in await command(live) }
  }

  func resume() {
    run { [server] live in await live.resume { await server.answer($0, into: $1, from: $2) } }
  }

  /// Resumes or retries the last reply, or else asks for another version of it.
  func askAgain() {
    if conversation.canResume { return resume() }
    if conversation.canRetry { return run { await $0.retry() } }
    guard conversation.speaker == .model, let id = conversation.lastReply?.id else { return }
    run { await $0.regenerate(id) }
  }

  private func listenWhilePersonSpeaks() {
    // A reply that is still open may itself bring the person's words, or hand back.
    guard conversation.lastReply?.isFinal != false else { return }
    if conversation.speaker == .model {
      listening.take()?.cancel()
    } else if listening == nil {
      listening = Task.detached { [live, server] in
        await live.receive(events: server.personEvents()) { _ in server.personEvents() }
      }
    }
  }
}
