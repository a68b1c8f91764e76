import MDCheck

/// The file of `--baseline`. It names other files from its own folder, so that it holds wherever the command is run.
struct BaselineFile {
  private let path: String
  private let folder: [Substring]
  private let isRecording: Bool
  private var baseline = Baseline()
  private var names: [String: String] = [:]

  /// When recording, what is known of other files than these stays.
  init(path: String, files: [String], isRecording: Bool) throws(CommandError) {
    self.path = path
    self.isRecording = isRecording
    folder = Self.components(of: path).dropLast()
    for file in files { names[file] = name(of: file) }
    guard Platform.facts(atPath: path) != nil else {
      if isRecording { return }
      throw CommandError("there is no baseline \(path); record one with --update")
    }
    let bytes = try File(path, forWriting: false).readAll(limit: .max)
    do {
      baseline = try Baseline(bytes: bytes)
    } catch {
      throw CommandError("cannot use the baseline \(path): \(error)")
    }
    if isRecording { baseline.forget(files: Set(names.values)) }
  }

  /// Marks as many findings of each rule as are known.
  mutating func excuse(_ result: inout CaseResult) {
    let file = names[result.path] ?? result.path
    var counts: [String: Int] = [:]
    for (index, note) in result.notes.enumerated() {
      let count = counts[note.rule, default: 0] + 1
      counts[note.rule] = count
      if isRecording { baseline[file: file, answer: result.name, rule: note.rule] = count }
      if count <= baseline[file: file, answer: result.name, rule: note.rule] { result.notes[index].weight = .known }
    }
  }

  func close() throws(CommandError) {
    if isRecording { try File.replace(at: path, with: baseline.text) }
  }

  private func name(of file: String) -> String {
    let steps = Self.components(of: file)
    let sharedCount = zip(folder, steps).prefix { $0 == $1 }.count { _ in true }
    return (folder.dropFirst(sharedCount).map { _ in ".." } + steps.dropFirst(sharedCount)).joined(separator: "/")
  }

  /// The file itself need not exist.
  private static func components(of path: String) -> [Substring] {
    let nameStart = path.lastIndex(of: "/").map(path.index(after:)) ?? path.startIndex
    let folder = String(path[..<nameStart])
    return (Platform.fullPath(of: folder + ".") ?? folder).split(separator: "/") + [path[nameStart...]]
  }
}
