import Testing

/// The command, the C library, `LiveReply` and `check` tell the same of the same bytes.
@Suite struct OneEngineTests {
  struct Input: CustomTestStringConvertible {
    let testDescription: String
    let bytes: [UInt8]
    /// Some of what all of it gives.
    let text: String
    var status: Int32 = 0
    var notice = ""

    init(_ name: String, _ source: String, text: String, status: Int32 = 0, notice: String = "") {
      testDescription = name
      bytes = source.utf8.map { $0 == 0 ? 0xFF : $0 }
      self.text = text
      self.status = status
      self.notice = notice
    }
  }

  private static func events(_ events: String...) -> String { events.map { "data: \($0)\n\n" }.joined() }
  private static let hello = #"{"choices":[{"delta":{"content":"Hi **t\u00e9a"}}]}"#

  static let inputs = [
    Input("markdown", "<think>Hm.</think>Some **té**\n\n```math\nx^2\n```\n\nimport os\n", text: "x²"),
    Input("prose that starts like a stream", "data: the plural of datum", text: "datum"),
    Input("a JSON answer", "{\n  \"tea\": [1, 2]\n}\n", text: "\"tea\""),
    Input("bad UTF-8", "a\0b", text: "a\u{FFFD}b", notice: "not valid UTF-8"),
    Input("a limit", String(repeating: ">", count: 34) + " a", text: "a", notice: "past a limit"),
    Input(
      "the token limit", events(hello, #"{"choices":[{"delta":{},"finish_reason":"length"}]}"#, "[DONE]"),
      text: "Hi téa", notice: "token limit"),
    Input(
      "an error", events(hello, #"{"error":{"message":"down\u001b"}}"#), text: "Hi téa", status: 1, notice: "down␛"),
    Input("a cut", events(hello), text: "Hi téa", status: 3, notice: "stopped before"),
    Input("an unknown server", events(#"{"odd":1}"#), text: "", status: 2, notice: "--text-at"),
    Input(
      "a call",
      events(
        #"{"type":"start"}"#,
        #"{"type":"tool-input-available","toolCallId":"c","toolName":"sh","input":{"command":"ls"}}"#,
        #"{"type":"finish"}"#), text: "→ sh ls"),
  ]

  @Test(arguments: inputs)
  func theWholeInputGivesItsTextStatusAndNotice(input: Input) throws {
    let told = try Told.byCommand(input.bytes)
    #expect(told.text.contains(input.text) || told.text == input.text)
    #expect(told.status == input.status)
    #expect(input.notice.isEmpty ? told.notices.isEmpty : told.notices.contains { $0.contains(input.notice) })
  }

  /// Starting a program is slow, so the command is tried at fewer places.
  @Test(arguments: inputs)
  func allAgreeWhereverTheInputEnds(input: Input) async throws {
    for count in 0...input.bytes.count {
      let bytes = Array(input.bytes.prefix(count))
      let expected = Told.byLibrary(bytes)
      try #require(await Told.byLiveReply(bytes) == expected, "after \(count) bytes")
      try #require(Told.byCheck(bytes, orUnread: expected.text) == expected, "after \(count) bytes")
      guard (input.bytes.count - count).isMultiple(of: 13) else { continue }
      try #require(try Told.byCommand(bytes) == expected, "after \(count) bytes")
    }
  }

  @Test(arguments: inputs)
  func allAgreeWhereverTheUserStopsIt(input: Input) async throws {
    for count in 1...input.bytes.count {
      let bytes = Array(input.bytes.prefix(count))
      var expected = Told.byLibrary(bytes, isStopped: true)
      try #require(await Told.byLiveReply(bytes, isStopped: true) == expected, "after \(count) bytes")
      guard count % 29 == 3 else { continue }
      expected.status = 130
      try #require(try Told.byInterruptedCommand(bytes) == expected, "after \(count) bytes")
    }
  }
}
