import Foundation
import TestSupport
import Testing

/// A line of `cases.jsonl`: a model-written input, and what each form of output must have or lack.
struct Case: Sendable, CustomTestStringConvertible {
  let testDescription: String
  let input: String
  let arguments: [String]
  let status: Int
  let isHighlighted: Bool
  let parts: [String: [String]]

  static func all() throws -> [Case] {
    try Project.bytes(at: "Tests/CommandTests/cases.jsonl").split(separator: 10).map { line in
      let fields = try JSONSerialization.jsonObject(with: Data(line)) as? [String: Any] ?? [:]
      return Case(
        testDescription: fields["id"] as? String ?? "", input: fields["input"] as? String ?? "",
        arguments: fields["args"] as? [String] ?? [], status: fields["exit"] as? Int ?? 0,
        isHighlighted: fields["highlighted"] != nil, parts: fields.compactMapValues { $0 as? [String] })
    }
  }

  func run(_ options: String...) throws -> Command.Result {
    try Command([Project.program("mdstream")] + options + arguments).run(input: Array(input.utf8))
  }
}

@Test(arguments: try Case.all())
func eachCaseGivesWhatUsersExpect(example: Case) throws {
  let plain = try example.run()
  #expect(plain.status == example.status)
  let outputs = [
    "text": plain.output, "stderr": plain.errors, "html": try example.run("--to", "html", "--no-highlight").output,
    "ansi": try example.run("--to", "ansi").output,
  ]
  for (name, output) in outputs {
    for part in example.parts["\(name)_has"] ?? [] { #expect(output.utf8.contains(part.utf8), "\(output)") }
    for part in example.parts["\(name)_lacks"] ?? [] { #expect(!output.contains(part)) }
  }
  if example.isHighlighted { #expect(try example.run("--to", "html").output.contains("<span")) }
  guard let flashes = example.parts["never_shows"] else { return }
  var blocks: [Int: [UInt8]] = [:]
  for line in try example.run("--to", "patches", "--chunk", "1", "--no-highlight").output.utf8.split(separator: 10) {
    for entry in (try JSONSerialization.jsonObject(with: Data(line)) as? [String: Any])?["blocks"] as? [[String: Any]]
      ?? []
    {
      let index = try #require(entry["index"] as? Int)
      let html = blocks[index, default: []].prefix(entry["keep"] as? Int ?? 0) + (entry["html"] as? String ?? "").utf8
      blocks[index] = Array(html)
      for flash in flashes { #expect(!String(decoding: html, as: UTF8.self).contains(flash)) }
    }
  }
}
