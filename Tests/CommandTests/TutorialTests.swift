import Foundation
import TestSupport
import Testing

/// In a `console` block of the docs, each line after `$ ` is run, and must print the lines under it.
@Test(arguments: ["shell", "check", "saved"])
func aTutorialShowsWhatTheCommandPrints(name: String) throws {
  let folder = try TemporaryFolder()
  defer { withExtendedLifetime(folder) {} }
  _ = try shell("cd \(folder.path); ln -s \(Project.root)/{Corpus,Examples} .").run()
  let page = String(decoding: try Project.bytes(at: "docs/first-steps-\(name).md"), as: UTF8.self)
  let blocks = page.matches(of: /(?ms)^(`{3,})console(\n.*?)\n\1$/)
  let steps = blocks.flatMap { $0.2.components(separatedBy: "\n$ ").dropFirst() }
  #expect(steps.count >= 5)
  for step in steps {
    let line = step.prefix { $0 != "\n" }
    let printed = try shell("cd \(folder.path); exec 2>&1; \(line)").run().output
    #expect(printed.trimmingCharacters(in: .newlines) == step.dropFirst(line.count).trimmingCharacters(in: .newlines))
  }
}
