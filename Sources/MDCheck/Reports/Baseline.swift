import MDBytes
import MDJSON

/// The findings that a team already knows of, as a count for each answer and rule. Lines and wording may change.
///
/// ```json
/// {"version": 1, "findings": [
/// {"file": "log.jsonl", "answer": "q7", "rule": "unclosed-fence", "count": 1}
/// ]}
/// ```
package struct Baseline: Sendable {
  package typealias FormatError = ExpectedFile.FormatError

  private static let version = 1

  /// By file, answer and rule.
  private var counts: [[String]: Int] = [:]

  /// One with no findings.
  package init() {}

  /// Reads a stored file, in UTF-8 or UTF-16.
  package init(bytes: [UInt8]) throws(FormatError) {
    var encoding = TextEncoding()
    guard let json = try? JSON(parsing: encoding.convert(bytes, isLast: true)) else {
      throw FormatError(description: "it is not valid JSON")
    }
    guard let version = json["version"].int else { throw FormatError(description: "it has no version") }
    guard version == Self.version else {
      throw FormatError(description: "it has version \(version), and this release reads \(Self.version)")
    }
    guard json["findings"].isArray else { throw FormatError(description: "it has no list of findings") }
    for (number, entry) in zip(1..., json["findings"].elements) {
      let key = [entry["file"], entry["answer"], entry["rule"]].compactMap(\.string)
      guard key.count == 3, let count = entry["count"].int else {
        throw FormatError(description: "finding \(number) needs a file, an answer, a rule and a count")
      }
      counts[key] = count
    }
  }

  /// The file's content, in an order that keeps its diffs small.
  package var text: String {
    let lines = counts.sorted { $0.key.lexicographicallyPrecedes($1.key) }.map { key, count in
      let names = key.map(JSONString.quoted)
      return #"{"file": \#(names[0]), "answer": \#(names[1]), "rule": \#(names[2]), "count": \#(count)}"#
    }
    return "{\"version\": \(Self.version), \"findings\": [\n\(lines.joined(separator: ",\n"))\n]}\n"
  }

  /// How many findings of a rule are known in an answer.
  package subscript(file file: String, answer answer: String, rule rule: String) -> Int {
    get { counts[[file, answer, rule]] ?? 0 }
    set { counts[[file, answer, rule]] = newValue }
  }

  /// Drops all that is known of these files.
  package mutating func forget(files: Set<String>) {
    counts = counts.filter { !files.contains($0.key[0]) }
  }
}

extension String {
  /// As a JSON string.
  package var jsonQuoted: String { JSONString.quoted(self) }
}
