import Foundation
import TestSupport

struct BenchmarkError: Error, CustomStringConvertible {
  let description: String
}

/// Answers to measure on.
struct Workload {
  private static let words = """
    the of and to in is that for with as on by this can be are your use when each value model stream water harbour \
    result between because request different important configuration performance
    """.split(separator: " ").map(String.init)

  let answers: [String]

  /// Seeded answers of about 3 KB, with markup about as dense as in real ones.
  init() {
    var generator = SeededGenerator(seed: 1)
    answers = (0..<600).map { _ in (0..<9).map { _ in Self.block(&generator) }.joined(separator: "\n") }
  }

  /// The `.md` files of a folder, and the `text` of each line of its `.jsonl` files.
  init(folder: String) throws {
    answers = try Project.files(in: URL(fileURLWithPath: folder).path).flatMap { path -> [String] in
      if path.hasSuffix(".md") { return [String(decoding: try Project.bytes(at: path), as: UTF8.self)] }
      return try (path.hasSuffix(".jsonl") ? Project.bytes(at: path) : []).split(separator: 10).compactMap {
        (try? JSONSerialization.jsonObject(with: Data($0)) as? [String: Any])?["text"] as? String
      }
    }.filter { !$0.isEmpty && $0.components(separatedBy: "```").count % 2 == 1 }
    guard !answers.isEmpty else { throw BenchmarkError(description: "\(folder) has no answer in a .md or .jsonl file") }
  }

  /// Answers one after another from the `first`, cut to this many bytes.
  func text(size: Int, from first: Int = 0) -> String {
    var bytes = [UInt8]()
    var index = first
    while bytes.count < size {
      bytes += (answers[index % answers.count] + "\n\n").utf8
      index += 1
    }
    return String(decoding: bytes.prefix(size), as: UTF8.self)
  }

  private static func block(_ generator: inout SeededGenerator) -> String {
    func phrase(_ count: ClosedRange<Int>) -> String {
      (0..<generator.number(count)).map { _ in generator.pick(words) }.joined(separator: " ")
    }
    func sentence() -> String {
      let middle = [
        "**\(phrase(1...3))**", "`\(phrase(1...1))()`", "*\(phrase(1...2))*", "\(phrase(1...1)),", "$x_1^2$",
        "潮の満ち引きは月による",
      ]
      return "The \(phrase(3...9)) \(generator.pick(middle + middle.prefix(2) + words.prefix(6))) \(phrase(2...8))."
    }
    switch generator.number(0...9) {
    case 0: return "## \(phrase(2...4))\n\n\(sentence())\n"
    case 1, 2: return (1...4).map { "\($0). **\(phrase(1...3)):** \(sentence())\n" }.joined()
    case 3: return (1...5).map { _ in "- \(sentence())\n" }.joined()
    case 4:
      return "```python\n"
        + (1...10).map { "    value = step(\"\(phrase(1...2))\", \($0))  # \(phrase(1...2))\n" }.joined() + "```\n"
    case 5:
      return "| Name | Note | Size |\n|---|---|--:|\n"
        + (1...4).map { "| \(phrase(1...2)) | \(phrase(3...6)) | \($0) |\n" }.joined()
    default: return (1...4).map { _ in sentence() }.joined(separator: " ") + "\n"
    }
  }
}
