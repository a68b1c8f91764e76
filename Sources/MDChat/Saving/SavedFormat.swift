/// Why a saved ``Reply`` or ``Conversation`` cannot be read.
@nonexhaustive
public enum RestoreError: Error, Hashable, Sendable, CustomStringConvertible {
  /// A later release has saved it, in this version of the format.
  case newerVersion(Int)
  /// With what is wrong, and where.
  case damaged(String)

  /// The cause, as the end of a sentence.
  public var description: String {
    switch self {
    case .newerVersion(let version):
      "it was saved in format version \(version), and this release reads up to version \(SavedFormat.version)"
    case .damaged(let cause): "it is damaged: \(cause)"
    }
  }

  package init(_ error: DecodingError) {
    func place(_ keys: [any CodingKey]) -> String {
      keys.map { "/" + ($0.intValue.map(String.init) ?? $0.stringValue) }.joined()
    }
    switch error {
    case .keyNotFound(let key, let context): self = .damaged("\(place(context.codingPath + [key])) is missing")
    case .typeMismatch(_, let context), .valueNotFound(_, let context), .dataCorrupted(let context):
      let prefix = context.codingPath.isEmpty ? "" : place(context.codingPath) + ": "
      self = .damaged(prefix + context.debugDescription)
    @unknown default: self = .damaged("\(error)")
    }
  }
}

/// The saved forms are types of their own, so that no change to a public type changes what is on a user's disk.
enum SavedFormat {
  static let version = 2

  private struct Header: Decodable {
    let version: Int
  }

  /// Checks the version first, since a later one may have any shape.
  static func read<Saved: Decodable>(_ type: Saved.Type, from decoder: any Decoder) throws -> Saved {
    do {
      let found = try Header(from: decoder).version
      guard found <= version else { throw RestoreError.newerVersion(found) }
      guard found >= 1 else { throw RestoreError.damaged("there is no version \(found)") }
      return try Saved(from: decoder)
    } catch let error as DecodingError {
      throw RestoreError(error)
    }
  }
}
