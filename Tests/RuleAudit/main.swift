// Says what each rule of `chat` drops from some answers or adds to them, and fails if a rule has no allowance for that.
//
//   RuleAudit [--examples COUNT] FILE-OR-FOLDER...
import Foundation
import MDCheck
import TestSupport

func fail(_ message: String) -> Never {
  FileHandle.standardError.write(Data("RuleAudit: \(message)\n".utf8))
  exit(2)
}

func files(at argument: String) -> [String] {
  let path = URL(fileURLWithPath: argument).path
  let inside = Project.files(in: path).filter { $0.contains(/\.(md|txt|jsonl?)$/) }
  return inside.isEmpty ? [path] : inside
}

/// One for each shape, the rarest first.
func examples(of entries: [Audit.Entry]) -> [Audit.Entry] {
  let shapes = Dictionary(grouping: entries, by: \.change.shape)
  return shapes.sorted { ($0.value.count, $0.key) < ($1.value.count, $1.key) }.map { $0.value[0] }
}

func characterCount(of tokens: [Token]) -> Int { tokens.reduce(0) { $0 + $1.text.unicodeScalars.count } }

var arguments = CommandLine.arguments.dropFirst()
var exampleCount = 10
if arguments.first == "--examples" {
  guard let count = arguments.dropFirst().first.flatMap(Int.init), count >= 0 else { fail("--examples takes a number") }
  exampleCount = count
  arguments.removeFirst(2)
}

var audit = Audit()
for path in arguments.flatMap(files) {
  guard let bytes = try? Project.bytes(at: path) else { fail("cannot read \(path)") }
  for sample in Sample.all(in: bytes) {
    audit.add(sample, named: URL(fileURLWithPath: path).lastPathComponent + (sample.line.map { ":\($0)" } ?? ""))
  }
}
guard audit.answerCount > 0 else { fail("name a file or a folder of answers") }

var faultCount = 0
for name in Allowance.all.map(\.name) {
  guard let entries = audit.entries[name] else { continue }
  let dropped = characterCount(of: entries.flatMap(\.change.dropped))
  let added = characterCount(of: entries.flatMap(\.change.added))
  print("\(name): drops \(dropped) characters and adds \(added), in \(Set(entries.map(\.answer)).count) answers")
  let faults = entries.filter { !$0.isCovered }
  for entry in faults { print("  UNACCOUNTED \(entry.answer):\(entry.change.quoted)") }
  for entry in examples(of: entries.filter(\.isCovered)).prefix(exampleCount) {
    print("  \(entry.answer):\(entry.change.quoted)")
  }
  faultCount += faults.count
}
print("\(audit.answerCount) answers, \(faultCount) changes unaccounted for")
exit(faultCount == 0 ? 0 : 1)
