import Foundation
import MDChat
import MDFoundation

/// The conversation on disk. It is written away from the main loop, also while a reply is in flight.
actor Archive {
  /// A pause is this many times as long as the save before it, so that saving takes a small share of a core.
  private static let pauseFactor = 30
  private static let leastPause = Duration.milliseconds(300)

  /// As it was when the window opened.
  let opened: Conversation
  /// Why the file could not be read. It is then left as it is.
  let openingProblem: String?
  private let file: URL

  init(file: URL) {
    self.file = file
    do {
      opened = FileManager.default.fileExists(atPath: file.path) ? try Conversation(contentsOf: file) : Conversation()
      openingProblem = nil
    } catch {
      opened = Conversation()
      openingProblem = "\(file.path) cannot be opened, so nothing is saved: \(error)"
    }
  }

  /// Saves the newest version after each pause.
  func follow(_ live: LiveConversation, report: @Sendable (_ problem: String?) async -> Void) async {
    for await _ in await live.updates().dropFirst() {
      let start = ContinuousClock.now
      let problem = await save(live)
      let pause = max(Self.leastPause, start.duration(to: .now) * Self.pauseFactor)
      await report(problem)
      try? await Task.sleep(for: pause)
    }
  }

  /// Returns why it could not.
  func save(_ live: LiveConversation) async -> String? {
    guard openingProblem == nil else { return openingProblem }
    let conversation = await live.conversation
    do {
      try FileManager.default.createDirectory(at: file.deletingLastPathComponent(), withIntermediateDirectories: true)
      try conversation.write(to: file)
      return nil
    } catch {
      return "\(file.path) cannot be saved: \(error.localizedDescription)"
    }
  }
}
