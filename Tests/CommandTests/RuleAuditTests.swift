import TestSupport
import Testing

@Suite struct RuleAuditTests {
  @Test func eachChangeToTheCorpusIsAccountedFor() throws {
    let answers = Project.files(in: "Corpus").filter { $0.hasSuffix(".md") }
    let result = try Command([Project.program("RuleAudit"), "--examples", "0"] + answers).run()
    #expect(result.status == 0, "\(result.output)")
    #expect(result.output.contains("math: drops"))
  }
}
