import MDCheck
import MDRender

/// One file of samples, and its expected file.
final class CorpusFile {
  /// What is taken from a folder. A file that is named is taken whatever it is called.
  static let extensions = ["md", "markdown", "txt", "sse", "json", "jsonl", "ndjson", "bin"]
  private static let ending = ".expected"

  let path: String
  /// Whether only its expected file is left.
  let isGone: Bool
  var problem: String?

  private var expected: ExpectedFile?
  private var isRecording = false
  private var seenNames: Set<String> = []

  init(path: String, isGone: Bool = false, problem: String? = nil) {
    self.path = path
    self.isGone = isGone
    self.problem = problem
  }

  var expectedPath: String { path + Self.ending }
  var needsRenderings: Bool { expected != nil }

  /// - Parameter skipped: A file of our own, which may lie in one of the folders.
  static func all(under paths: [String], skipping skipped: String?) -> [CorpusFile] {
    var files: [CorpusFile] = []
    var seen: Set<[Int]> = []
    let skippedIdentity = skipped.flatMap(Platform.facts(atPath:))?.identity
    func visit(_ path: String, isNamed: Bool) {
      if path.hasSuffix(ending) {
        let source = String(path.dropLast(ending.count))
        if isSample(source), Platform.facts(atPath: source) == nil {
          files.append(CorpusFile(path: source, isGone: true))
        }
        return
      }
      let facts = Platform.facts(atPath: path)
      let isSkipped = skipped != nil && facts?.identity == skippedIdentity
      let isWanted = isNamed || (isSample(path) && !isSkipped)
      guard isWanted || facts?.isDirectory == true else { return }
      // A link may lead back to its own folder, and a file may be named twice.
      guard facts.map({ seen.insert($0.identity).inserted }) ?? true else { return }
      guard facts?.isDirectory == true else { return files.append(CorpusFile(path: path)) }
      do throws(Platform.SystemError) {
        for name in try Platform.names(inDirectory: path).sorted() where !name.hasPrefix(".") {
          visit(path.hasSuffix("/") ? path + name : "\(path)/\(name)", isNamed: false)
        }
      } catch {
        files.append(CorpusFile(path: path, problem: "cannot read it: \(error.reason)"))
      }
    }
    for path in paths { visit(path, isNamed: true) }
    return files
  }

  private static func isSample(_ path: String) -> Bool {
    let name = path.split(separator: "/").last?.lowercased() ?? ""
    return !name.hasPrefix("readme.") && (extensions + UnreadFile.extensions).contains { name.hasSuffix("." + $0) }
  }

  /// Gets ready to record renderings, or to compare them if there is an expected file.
  func open(recording: Bool) throws(CommandError) {
    isRecording = recording
    if recording { return expected = ExpectedFile() }
    guard Platform.facts(atPath: expectedPath) != nil else { return }
    let bytes = try File(reading: expectedPath).readAll(limit: .max)
    do {
      expected = try ExpectedFile(bytes: bytes)
    } catch {
      throw CommandError("cannot use \(expectedPath): \(error)")
    }
  }

  func compare(_ sample: Sample, with report: Report, noting result: inout CaseResult) {
    guard expected != nil else { return }
    seenNames.insert(ExpectedFile.storedName(of: sample))
    guard report.problem == nil else {
      // A file with a sample that cannot be read keeps what was recorded for it.
      if isRecording { expected = nil }
      return
    }
    result.expectation = isRecording ? .recorded : .compared
    if isRecording {
      expected?.record(report.rendering, of: sample)
    } else if let diff = expected?.difference(from: report.rendering, of: sample) {
      result.faults.append("it differs from \(expectedPath.withVisibleControls)\n\(diff.dropLast())")
    }
  }

  /// Stores what was recorded. Returns the names of the answers that have gone since the last time.
  func close() throws(CommandError) -> [String] {
    guard let expected = expected.take(), problem == nil else { return [] }
    guard isRecording else { return expected.names.filter { !seenNames.contains($0) } }
    if !isGone { try File.replace(at: expectedPath, with: expected.text) }
    return []
  }
}
