import Foundation
import MDChat
import MDView

extension Widget {
  /// For the row that stands for a message: the way to its other versions, and its time.
  static func versionsAndTime(of row: Row, in chat: Chat) -> [Widget] {
    let versions = row.version.map { versionControls($0, of: row.id.message, in: chat) }
    let time = row.timestamp.map { caption(" " + Date(timeIntervalSince1970: $0).shortText) }
    return (versions ?? []) + (time.map { [$0] } ?? [])
  }

  private static func versionControls(_ version: Conversation.Version, of id: String, in chat: Chat) -> [Widget] {
    func button(_ name: String, _ phrase: Presentation.Phrase, to index: Int) -> Widget {
      let button = icon(name, phrase.text) { chat.run { await $0.select(version: index, of: id) } }
      return button.enabled((0..<version.count).contains(index))
    }
    return [
      button("go-previous", .previousVersion, to: version.index - 1),
      caption(Presentation.Phrase.outOf(String(version.index + 1), version.count).text),
      button("go-next", .nextVersion, to: version.index + 1),
    ]
  }

  private static func caption(_ text: String) -> Widget { label(text).styled("quiet").styled("caption") }
}
