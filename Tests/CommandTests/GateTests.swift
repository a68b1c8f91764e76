import Foundation
import TestSupport
import Testing

@Suite struct GateTests {
  private let log = #"""
    {"id": "q1", "model": "old", "text": "Fine."}
    {"id": "q2", "model": "new", "text": "<script>a</script> [b](https://c.example) **d\n::error::e"}

    """#

  private func check(_ arguments: String, in folder: TemporaryFolder) throws -> Command.Result {
    try shell("cd \(folder.path); mdstream check --text-at /text \(arguments)").run()
  }

  @Test func onlyNewFindingsFail() throws {
    let folder = try TemporaryFolder()
    try folder.write(log.utf8, to: "log.jsonl")
    #expect(try check("--strict .", in: folder).status == 1)
    #expect(try check("--strict --baseline known.json --update .", in: folder).status == 0)
    #expect(try check("--strict --baseline known.json \(folder.path)", in: folder).status == 0)
    try folder.write((log + #"{"id": "q3", "text": ""}"#).utf8, to: "log.jsonl")
    #expect(try check("--strict --allow empty --baseline known.json .", in: folder).status == 0)
    #expect(try check("--baseline known.json .", in: folder).status == 1)
    #expect(try check("--html log.jsonl .", in: folder).errors.contains("would overwrite"))
  }

  @Test func aRecordWithNoAnswerAndAFileThatIsNotReadFailByDefault() throws {
    let folder = try TemporaryFolder()
    try folder.write((log + #"{"id": "q3", "text": ""}"#).utf8, to: "log.jsonl")
    #expect(try check(".", in: folder).status == 1)
    #expect(try check("--allow empty .", in: folder).status == 0)
    try folder.write([0x1F, 0x8B, 8], to: "more.jsonl.gz")
    let result = try check("--allow empty --group-by /modle .", in: folder)
    #expect(result.status == 2 && result.output.contains("compressed") && result.errors.contains("/modle"))
  }

  @Test func reportsAreInertAndGiveRates() throws {
    let folder = try TemporaryFolder()
    try folder.write(log.utf8, to: "log.jsonl")
    let output = try check("--group-by /model --format github --html r.html log.jsonl", in: folder).output
    #expect(output.hasPrefix("::warning file=log.jsonl,line=2,title=leftover-marker::q2: line 1: "))
    #expect(output.contains("leftover-marker\nnew          1           100.0%\nold          1             0.0%\n"))
    let page = try folder.read("r.html")
    #expect(page.contains("&lt;script") && !page.contains("<script") && !page.contains("href=\"http"))
    let json = try JSONSerialization.jsonObject(
      with: Data(try check("--format json log.jsonl", in: folder).output.utf8))
    #expect(((json as? [String: Any])?["answers"] as? [[String: Any]])?.map { $0["name"] as? String } == ["q1", "q2"])
  }
}
