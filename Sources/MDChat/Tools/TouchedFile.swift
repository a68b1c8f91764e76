import MDBytes
import MDJSON

/// A file that a call names, and what becomes of it.
struct TouchedFile {
  enum Fate { case kept, added, deleted }

  static let pathKeys: [StaticString] = [
    "file_path", "filePath", "absolute_path", "notebook_path", "target_file", "path", "dir_path",
  ]

  let path: String
  var fate = Fate.kept

  /// From a list of paths or of changes, or from changes by their paths.
  static func all(inChanges changes: JSON) -> [TouchedFile] {
    let listed = changes.elements.flatMap { change -> [TouchedFile] in
      if let path = change.string { return [TouchedFile(path: path)] }
      return TouchedFile(change: change)?.moved(by: change["kind"]) ?? []
    }
    let keyed = changes.members.flatMap { path, change -> [TouchedFile] in
      // The kind is a member's value, or the only key.
      let kind = change["type"].string ?? change.members.first?.key
      guard let fate = Fate(kind: kind) else { return [] }
      return TouchedFile(path: path, fate: fate).moved(by: change["update"].or(change))
    }
    return listed + keyed
  }

  /// A move deletes one file and adds another.
  func moved(to path: String) -> [TouchedFile] {
    [TouchedFile(path: self.path, fate: .deleted), TouchedFile(path: path, fate: .added)]
  }

  private func moved(by change: JSON) -> [TouchedFile] {
    change["move_path"].string.map { moved(to: $0) } ?? [self]
  }
}

extension TouchedFile {
  init?(change: JSON) {
    guard let path = Self.pathKeys.lazy.compactMap({ change[$0].string }).first else { return nil }
    let kind = change["kind"]["type"].or(change["kind"]).or(change["type"])
    self.init(path: path, fate: Fate(kind: kind.string) ?? .kept)
  }
}

extension TouchedFile.Fate {
  fileprivate init?(kind: String?) {
    switch kind {
    case "update", "update_file": self = .kept
    case "add", "create_file": self = .added
    case "delete", "delete_file": self = .deleted
    default: return nil
    }
  }
}
