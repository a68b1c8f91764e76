import Foundation
import MDChat

extension Conversation {
  /// Reads a conversation that ``write(to:)`` has saved.
  ///
  /// - Throws: A `RestoreError` if the file is damaged or from a later release, or the error of reading it.
  public init(contentsOf file: URL) throws {
    do {
      self = try JSONDecoder().decode(Conversation.self, from: Data(contentsOf: file))
    } catch let error as DecodingError {
      throw RestoreError(error)
    }
  }

  /// Saves it as JSON. The file is replaced at once, so that a crash leaves the old one whole.
  public func write(to file: URL) throws {
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
    try encoder.encode(self).write(to: file, options: .atomic)
  }
}
