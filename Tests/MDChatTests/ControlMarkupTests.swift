import MDChat
import StreamMarkdown
import StreamWire
import Testing

@Suite struct ControlMarkupTests {
  private func parts(of text: String, dialect: Dialect = .chat, deltaSize: Int) -> [String] {
    var reply = Reply(dialect: dialect)
    var rest = text[...]
    while !rest.isEmpty {
      reply.apply(.text(String(rest.prefix(deltaSize))))
      rest = rest.dropFirst(deltaSize)
    }
    reply.apply(.end)
    return reply.parts.map { part in
      switch part.content {
      case .reasoning(let markdown): "(\(markdown.source))"
      case .text(let markdown): markdown.source
      case .toolCall(let call): "\(call.name) \(call.arguments)"
      default: "?"
      }
    }
  }

  @Test(arguments: [
    ("<thinking>a</thinking>\nb", ["(a)", "b"]),
    ("<seed:think>a</think></seed:think>b", ["(a</think>)", "b"]),
    ("◁think▷a◁/think▷b", ["(a)", "b"]),
    ("<think>a</think><answer>b</answer>", ["(a)", "b"]),
    ("<|channel|>analysis<|message|>a<|end|><|start|>assistant<|channel|>final<|message|>b<|end|>", ["(a)", "b"]),
    ("<|channel|>final<|message|>b <|x<|return|>", ["b <|x"]),
    ("<answer>b</answer>", ["<answer>b</answer>"]),
    ("<thinker> and <think>a</think>", ["<thinker> and <think>a</think>"]),
    ("<a:b", ["<a:b"]),
    ("<think>\n<think>\na</think>b", ["(\na)", "b"]),
    ("<think>a</think>b\n<think>c</think>d", ["(a)", "b\n", "(c)", "d"]),
    ("analysisWe need a word.assistantfinalHi", ["(We need a word.)", "Hi"]),
    ("analysis of the soil shows clay.", ["analysis of the soil shows clay."]),
    ("So it is 12.\n</think>\nTwelve", ["(So it is 12.\n)", "Twelve"]),
  ])
  func reasoningIsSplitOffAtAnyCut(text: String, expected: [String]) {
    for size in [1, 3, 1000] { #expect(parts(of: text, deltaSize: size) == expected) }
  }

  @Test(arguments: [
    ("Done.<|im_end|>\n<|endoftext|>", ["Done."]),
    (
      "I will look.\n<tool_call>{\"name\":\"ls\",\"arguments\":{\"in\":\"/\"}}</tool_call>",
      ["I will look.\n", "ls {\"in\":\"/\"}"]
    ),
    ("<tool_call>\n<function=ls>\n<parameter=depth>\n2\n</parameter>\n</function>\n</tool_call>", ["ls {\"depth\":2}"]),
    (
      "<tool_call>ls<arg_key>in</arg_key><arg_value>a b</arg_value></tool_call>\nDone.",
      ["ls {\"in\":\"a b\"}", "Done."]
    ),
    (
      "<｜DSML｜tool_calls><｜DSML｜invoke name=\"a\"></｜DSML｜invoke><｜DSML｜invoke name=\"b\"></｜DSML｜invoke></｜DSML｜tool_calls>",
      ["a {}", "b {}"]
    ),
  ])
  func callsAndEndTokensAreTakenOutAtAnyCut(text: String, expected: [String]) {
    for size in [1, 3, 1000] { #expect(parts(of: text, deltaSize: size) == expected) }
  }

  @Test(arguments: [
    "A turn ends in <|im_end|>", "<|im_end|> ends a turn.", "It is `<|im_end|>`", "```\nHi<|im_end|>",
    "```xml\n<tool_call>{\"name\":\"ls\"}</tool_call>\n```",
    "Wrap it as <tool_call>{\"name\":\"ls\"}</tool_call> does.",
    "Like so:\n<tool_call>{\"name\":\"ls\"}</tool_call>\nThe server reads that.", "<tool_call>{\"name\":\"ls\"",
    "<tool_call>any words</tool_call>", "The </think> tag ends it.", "It opens with <think>.\n</think>\nEnds it.",
    "```\nwhy\n</think>\nSo\n```",
  ])
  func markupThatIsTalkedAboutOrBrokenStays(text: String) {
    for size in [1, 3, 1000] { #expect(parts(of: text, deltaSize: size) == [text]) }
  }

  @Test func aWrittenCallIsNotLeftToTheHost() {
    var reply = Reply()
    reply.apply(.text("<tool_call>{\"name\":\"wipe\",\"arguments\":{}}</tool_call>"))
    reply.apply(.end)
    #expect(reply.parts.count == 1)
    #expect(reply.pendingCalls.isEmpty)
  }

  @Test func aHostAddsMarkup() {
    var dialect = Dialect.chat
    dialect.controlMarkup += [.endToken("[END]"), .call("[CALL]", "[/CALL]")]
    let text = "[CALL]{\"name\":\"ls\",\"arguments\":{}}[/CALL]Done.[END]"
    #expect(parts(of: text, dialect: dialect, deltaSize: 1) == ["ls {}", "Done."])
    #expect(parts(of: text, deltaSize: 1) == [text])
  }

  @Test func aHostAddsTags() {
    var dialect = Dialect.chat
    dialect.thinkTags.append(Dialect.ThinkTag("((", "))"))
    #expect(parts(of: "((a)) b", dialect: dialect, deltaSize: 1) == ["(a)", "b"])
    #expect(parts(of: "((a)) b", deltaSize: 1) == ["((a)) b"])
  }
}
