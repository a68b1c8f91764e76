import MDBytes

/// Finds the files in the text of a patch: one for `apply_patch`, or a unified diff.
enum Patch {
  static let opening = "*** Begin Patch"
  static let closing = "*** End Patch"

  private static let headers: [(prefix: String, fate: TouchedFile.Fate)] = [
    ("*** Update File: ", .kept), ("*** Add File: ", .added), ("*** Delete File: ", .deleted),
  ]
  private static let noFile = "/dev/null"

  static func files(in text: String) -> [TouchedFile] {
    let lines = text.lines
    return lines.contains(opening) ? files(inEnvelope: lines) : files(inDiff: lines)
  }

  private static func files(inEnvelope lines: [String]) -> [TouchedFile] {
    var files: [TouchedFile] = []
    for line in lines {
      if let target = line.rest(after: "*** Move to: "), let file = files.popLast() { files += file.moved(to: target) }
      files += headers.compactMap { header in
        line.rest(after: header.prefix).map { TouchedFile(path: $0, fate: header.fate) }
      }
    }
    return files
  }

  private static func files(inDiff lines: [String]) -> [TouchedFile] {
    lines.indices.dropLast(2).flatMap { index -> [TouchedFile] in
      guard lines[index + 2].hasPrefix("@@") else { return [] }
      guard let old = lines[index].rest(after: "--- "), let new = lines[index + 1].rest(after: "+++ ") else {
        return []
      }
      return files(from: path(in: old, side: "a/"), to: path(in: new, side: "b/"))
    }
  }

  private static func files(from old: String, to new: String) -> [TouchedFile] {
    if old == noFile { return [TouchedFile(path: new, fate: .added)] }
    if new == noFile { return [TouchedFile(path: old, fate: .deleted)] }
    return old == new ? [TouchedFile(path: new)] : [TouchedFile(path: old), TouchedFile(path: new)]
  }

  /// A date may follow it, after a tab.
  private static func path(in header: String, side: String) -> String {
    let path = String(header.prefix { $0 != "\t" })
    return path.rest(after: side) ?? path
  }
}
