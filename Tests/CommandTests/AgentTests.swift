import TestSupport
import Testing

@Suite struct AgentTests {
  private func result(_ members: String, session: String = "s") -> String {
    #"{"type":"result","subtype":"success","session_id":"\#(session)","result":"Fired.",\#(members)}"# + "\n"
  }

  @Test func retriesCompactionsAndDenialsEachGetALine() throws {
    let input = """
      {"type":"system","subtype":"api_retry","session_id":"s","attempt":2,"max_retries":9,"error_status":529}
      {"type":"system","subtype":"compact_boundary","session_id":"s","compact_metadata":{"pre_tokens":9000}}
      \(result(#""permission_denials":[{"tool_name":"Bash","tool_input":{"command":"rm log\nls"}}]"#))
      """
    let lines = [
      "› The request failed (529). Retrying, attempt 2 of 9.", "› The context was compacted from 9000 tokens.",
      "Fired.", "› Permission was denied: Bash rm log ...",
    ]
    #expect(try mdstream(input: input) == .init(output: lines.joined(separator: "\n\n") + "\n", errors: "", status: 0))
    #expect(try mdstream("--to", "markdown", input: input).output == "Fired.")
    #expect(try mdstream("--to", "edits", input: input).output.contains(#""block":"note""#))
  }

  @Test(arguments: [("s", "$0.50"), ("other", "$0.5125")])
  func aSessionsRunningCostCountsOnce(session: String, cost: String) throws {
    let input = result(#""total_cost_usd":1.25e-2"#) + result(#""total_cost_usd":0.5"#, session: session)
    #expect(try mdstream("--stats", input: input).errors.contains("cost \(cost),"))
  }

  @Test func eachNewVersionOfAPlanShowsOnce() throws {
    func item(_ event: String, isDone: Bool) -> String {
      #"{"type":"item.\#(event)","item":{"id":"i","type":"todo_list","items":[{"text":"Fire","completed":\#(isDone)}]}}"#
    }
    let lines = [
      item("started", isDone: false), item("updated", isDone: true), item("completed", isDone: true),
      #"{"type":"turn.completed"}"#,
    ]
    #expect(try mdstream(input: lines.joined(separator: "\n")).output == "○ plan\n  ☐ Fire\n✓ plan\n  ☑ Fire\n")
  }
}
