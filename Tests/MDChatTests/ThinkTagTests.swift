import MDChat
import StreamMarkdown
import StreamWire
import Testing

@Suite struct ThinkTagTests {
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
  ])
  func reasoningIsSplitOffAtAnyCut(text: String, expected: [String]) {
    for size in [1, 3, 1000] { #expect(parts(of: text, deltaSize: size) == expected) }
  }

  @Test func aHostAddsTags() {
    var dialect = Dialect.chat
    dialect.thinkTags.append(Dialect.ThinkTag("((", "))"))
    #expect(parts(of: "((a)) b", dialect: dialect, deltaSize: 1) == ["(a)", "b"])
    #expect(parts(of: "((a)) b", deltaSize: 1) == ["((a)) b"])
  }
}
