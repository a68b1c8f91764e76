import Foundation
import TestSupport
import Testing

/// In a `console` block of the docs, each line after `$ ` is run, and must print the lines under it.
@Test func theShellTutorialShowsWhatTheCommandPrints() throws {
  let page = String(decoding: try Project.bytes(at: "docs/first-steps-shell.md"), as: UTF8.self)
  let blocks = page.matches(of: /(?ms)^(`{3,})console(\n.*?)\n\1$/)
  let steps = blocks.flatMap { $0.2.components(separatedBy: "\n$ ").dropFirst() }
  #expect(steps.count >= 5)
  for step in steps {
    let line = step.prefix { $0 != "\n" }
    let printed = try shell("cd \(Project.root); exec 2>&1; \(line)").run().output
    #expect(printed.trimmingCharacters(in: .newlines) == step.dropFirst(line.count).trimmingCharacters(in: .newlines))
  }
}
