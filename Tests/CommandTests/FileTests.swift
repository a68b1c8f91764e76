import TestSupport
import Testing

/// A small file is read once, and a large one twice if it may define a link. Nothing shows which.
@Suite struct FileTests {
  @Test(arguments: [1, 520], ["plain", "html"])
  func aLateDefinitionResolvesInAFileOfAnySize(kilobytes: Int, form: String) throws {
    let folder = try TemporaryFolder()
    let code = "```\n" + String(repeating: "x[i]: " + String(repeating: "y", count: 1017) + "\n", count: kilobytes)
    let path = try folder.write("See [a].\n\n\(code)```\n\n> [a]: https://a.example\n".utf8, to: "answer.md")
    let output = try mdstream("--to", form, path).output
    let firstLine = form == "html" ? #"<p>See <a href="https://a.example""# : "See a (https://a.example)."
    #expect(output.hasPrefix(firstLine), "\(output.prefix(80))")
    #expect(output.split(separator: "\n").count { $0.contains("x[i]: y") } == kilobytes)
  }
}
