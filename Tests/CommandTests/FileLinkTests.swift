import Foundation
import TestSupport
import Testing

@Suite struct FileLinkTests {
  private let folder: TemporaryFolder

  init() throws {
    folder = try TemporaryFolder()
    try FileManager.default.createDirectory(atPath: folder.path + "/docs", withIntermediateDirectories: true)
    for name in ["a.py", "docs/x.md", "docs/50% #1.md"] { try folder.write([], to: name) }
  }

  /// The addresses of the OSC 8 links, from the folder's name on.
  private func links(in input: String, arguments: String = "") throws -> [String] {
    let line = "cd \(folder.path) && mdstream --to ansi --hyperlinks \(arguments)"
    let output = try shell(line).run(input: Array(input.utf8)).output
    let addresses = output.components(separatedBy: "\u{1B}]8;;").dropFirst().map { $0.prefix { $0 != "\u{1B}" } }
    let name = URL(fileURLWithPath: folder.path).lastPathComponent
    return addresses.filter { !$0.isEmpty }.map { $0.components(separatedBy: name).last ?? "" }
  }

  @Test(arguments: [
    ("See a.py:12, (./docs/x.md:3:4) and `a.py:1-9`.", ["/a.py", "/docs/x.md", "/a.py"]),
    ("[a](docs/x.md#top) [b](a.py:12) [c](docs/50%25%20%231.md)", ["/docs/x.md", "/a.py", "/docs/50%25%20%231.md"]),
    ("b.py:12 at 12:30, a.py alone, [gone](docs/y.md), [top](#top)", []),
    ("[a](file:a.py) [b](file:///etc/passwd) file:/etc/passwd:1 [c](//etc/passwd) [d](a.py%00) /dev/null:1", []),
  ])
  func aPathIsALinkIfItsFileExists(input: String, expected: [String]) throws {
    #expect(try links(in: input) == expected)
    #expect(try links(in: input, arguments: "--chunk 1") == expected)
  }

  @Test func aLinkInAFileStartsFromItsFolder() throws {
    try folder.write("[a](x.md) [b](../a.py) [c](a.py) a.py:3".utf8, to: "docs/shown.md")
    #expect(try links(in: "", arguments: "docs/shown.md") == ["/docs/x.md", "/a.py", "/a.py"])
  }

  @Test func aCallsFilesAreLinks() throws {
    let changes = #"[{"path":"a.py","kind":"update"},{"path":"b.py","kind":"delete"}]"#
    let item = #"{"type":"item.completed","item":{"id":"i","type":"file_change","changes":\#(changes)}}"#
    #expect(try links(in: item + "\n" + #"{"type":"turn.completed"}"#) == ["/a.py"])
  }

  @Test func theLooksAreBounded() throws {
    let missing = (0..<10_000).map { "m\($0):1" }.joined(separator: "\n\n")
    #expect(try links(in: "a.py:1\n\n\(missing)\n\ndocs/x.md:1 a.py:2") == ["/a.py", "/a.py"])
  }
}
