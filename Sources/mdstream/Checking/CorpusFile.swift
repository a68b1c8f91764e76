import MDCheck
import MDRender

/// One file of samples, and its expected file.
struct CorpusFile {
  /// What is taken from a folder. A file that is named is taken whatever it is called.
  static let extensions = ["md", "markdown", "txt", "sse", "json", "jsonl", "ndjson", "bin"]

  let path: String
  var samples: [Sample] = []
  var problem: String?

  private var expectedPath: String { path + ".expected" }

  static func all(under paths: [String], settings: Settings) -> [CorpusFile] {
    var files: [CorpusFile] = []
    var seen: Set<[Int]> = []
    func visit(_ path: String, isNamed: Bool) {
      let facts = Platform.facts(atPath: path)
      guard facts?.isDirectory == true || isNamed || isSample(path) else { return }
      // A link may lead back to its own folder, and a file may be named twice.
      guard facts.map({ seen.insert($0.identity).inserted }) ?? true else { return }
      guard facts?.isDirectory == true else { return files.append(CorpusFile(path: path, settings: settings)) }
      do throws(Platform.SystemError) {
        for name in try Platform.names(inDirectory: path).sorted() where !name.hasPrefix(".") {
          visit(path.hasSuffix("/") ? path + name : "\(path)/\(name)", isNamed: false)
        }
      } catch {
        files.append(CorpusFile(path: path, problem: "cannot read it: \(error.reason)"))
      }
    }
    for path in paths where !path.hasSuffix(".expected") { visit(path, isNamed: true) }
    return files
  }

  private static func isSample(_ path: String) -> Bool {
    let name = path.split(separator: "/").last?.lowercased() ?? ""
    return !name.hasPrefix("readme.") && extensions.contains { name.hasSuffix("." + $0) }
  }

  /// Compares the reports with the expected file, or records them in it.
  func results(from reports: [Report], settings: Settings) -> [CaseResult] {
    if let problem { return [CaseResult(path: path, problem: problem)] }
    var results = zip(samples, reports).map {
      CaseResult(path: path, name: $0.name, report: $1, isStrict: settings.isStrict)
    }
    do {
      if settings.updatesExpected {
        // A file with a sample that cannot be read keeps what was recorded for it.
        guard reports.allSatisfy({ $0.problem == nil }) else { return results }
        try record(reports)
        for index in results.indices { results[index].expectation = .recorded }
      } else if let expected = try expectedFile() {
        for index in results.indices where reports[index].problem == nil {
          results[index].expectation = .compared
          guard let diff = expected.difference(from: reports[index].rendering, of: samples[index]) else { continue }
          results[index].failures.append("it differs from \(expectedPath.withVisibleControls)\n\(diff.dropLast())")
        }
      }
    } catch {
      results[0].problem = error.message
    }
    return results
  }

  private func expectedFile() throws(CommandError) -> ExpectedFile? {
    guard Platform.facts(atPath: expectedPath) != nil else { return nil }
    let bytes = try File(reading: expectedPath).readAll(limit: .max)
    do {
      return try ExpectedFile(bytes: bytes)
    } catch {
      throw CommandError("cannot use \(expectedPath): \(error)")
    }
  }

  private func record(_ reports: [Report]) throws(CommandError) {
    var expected = ExpectedFile()
    for (sample, report) in zip(samples, reports) { expected.record(report.rendering, of: sample) }
    do {
      try Platform.replaceFile(at: expectedPath, with: Array(expected.text.utf8))
    } catch {
      throw CommandError("cannot write \(expectedPath): \(error.reason)")
    }
  }
}

extension CorpusFile {
  fileprivate init(path: String, settings: Settings) {
    self.path = path
    do {
      let bytes = try File(reading: path).readAll(limit: .max)
      samples = Sample.all(
        in: bytes, format: settings.pointer == nil ? settings.format : .auto, textAt: settings.pointer)
    } catch {
      problem = error.message
    }
  }
}
