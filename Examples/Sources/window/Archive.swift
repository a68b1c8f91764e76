import Foundation
import MDChat
import MDFoundation

/// The conversation on disk.
struct Archive {
  private(set) var conversation = Conversation()
  /// Why it is not being saved.
  private(set) var problem: String?
  /// Nil if the file could not be read. It is then left as it is.
  private var file: URL?

  init(file: URL) {
    do {
      if FileManager.default.fileExists(atPath: file.path) { conversation = try Conversation(contentsOf: file) }
      self.file = file
    } catch {
      problem = "\(file.path) cannot be opened, so nothing is saved: \(error)"
    }
  }

  /// It is written when a message is added or ends, and not for each word.
  mutating func update(to new: Conversation) {
    let isDue = new.messages.count != conversation.messages.count || new.lastReply?.isFinal != false
    conversation = new
    if isDue { save() }
  }

  mutating func save() {
    guard let file else { return }
    do {
      try FileManager.default.createDirectory(at: file.deletingLastPathComponent(), withIntermediateDirectories: true)
      try conversation.write(to: file)
      problem = nil
    } catch {
      problem = "\(file.path) cannot be saved: \(error.localizedDescription)"
    }
  }
}
