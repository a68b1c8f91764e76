/// Says where the files lie that an answer names. A model chooses the paths, so the looks are counted.
///
/// Only the thread that draws uses it.
final class FileFinder: @unchecked Sendable {
  private static let lookLimit = 10_000
  /// A frame need not look again, but an agent may yet write the file.
  private static let absenceLifetime = Duration.milliseconds(250)
  /// A look below these can mount a host of the model's choice.
  private static let networkRoots: Set<String> = ["net", "afs", "smb", "nfs", "network"]

  private lazy var workingDirectory = Platform.fullPath(of: ".")
  private var found: Set<String> = []
  private var missedAt: [String: ContinuousClock.Instant] = [:]
  private var lookCount = 0

  /// The absolute path of a file or a folder that exists.
  func locate(_ path: String) -> String? {
    guard let start = path.hasPrefix("/") ? "" : workingDirectory else { return nil }
    let names = Self.names(in: start + "/" + path)
    guard let root = names.first, !Self.networkRoots.contains(root.lowercased()) else { return nil }
    let absolute = "/" + names.joined(separator: "/")
    return exists(absolute) ? absolute : nil
  }

  private func exists(_ path: String) -> Bool {
    if found.contains(path) { return true }
    let wasJustMissed = missedAt[path].map { .now - $0 < Self.absenceLifetime } == true
    guard !wasJustMissed, lookCount < Self.lookLimit else { return false }
    lookCount += 1
    guard let facts = Platform.facts(atPath: path), facts.isRegular || facts.isDirectory else {
      missedAt[path] = .now
      return false
    }
    found.insert(path)
    return true
  }

  /// Without `.` and `..`, as a terminal would read them in an address.
  private static func names(in path: String) -> [Substring] {
    var names: [Substring] = []
    for name in path.split(separator: "/") where name != "." {
      if name == ".." { _ = names.popLast() } else { names.append(name) }
    }
    return names
  }
}
