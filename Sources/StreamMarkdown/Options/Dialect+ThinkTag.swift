extension Dialect {
  /// The tags around a model's reasoning. One that starts with `<` also matches with a prefix, as in `<mm:think>`.
  public struct ThinkTag: Hashable, Sendable {
    /// What the text in it is.
    package enum Role: String, Sendable {
      case reasoning
      /// The same, between plain words: what is left of a channel's tags once a server has stripped their tokens.
      case bareReasoning
      /// The answer, wherever it stands.
      case answer
      /// The answer, if reasoning came first. Otherwise the tag is the model's own output.
      case answerAfterReasoning
    }

    /// What starts the reasoning, at the start of an answer.
    public let opener: String
    /// What ends it.
    public let closer: String
    package var role = Role.reasoning

    /// A pair of tags around reasoning.
    public init(_ opener: String, _ closer: String) {
      self.opener = opener
      self.closer = closer
    }

    package init(_ opener: String, _ closer: String, role: Role) {
      self.init(opener, closer)
      self.role = role
    }

    static let builtIn: [ThinkTag] =
      ["think", "thinking", "thought", "reasoning"].map { ThinkTag("<\($0)>", "</\($0)>") } + [
        ThinkTag("[THINK]", "[/THINK]"),
        ThinkTag("◁think▷", "◁/think▷"),
        ThinkTag("<|channel>thought", "<channel|>"),
        ThinkTag("<|begin_of_thought|>", "<|end_of_thought|>"),
        ThinkTag("<|START_THINKING|>", "<|END_THINKING|>"),
        ThinkTag("analysis", "assistantfinal", role: .bareReasoning),
        ThinkTag("<|begin_of_solution|>", "<|end_of_solution|>", role: .answer),
        ThinkTag("<|START_RESPONSE|>", "<|END_RESPONSE|>", role: .answer),
        ThinkTag("<answer>", "</answer>", role: .answerAfterReasoning),
      ] + ["", "<|start|>assistant"].flatMap(harmony)

    /// OpenAI's harmony format. The first message has no start, since that is in the prompt.
    private static func harmony(after start: String) -> [ThinkTag] {
      [
        ThinkTag(start + "<|channel|>analysis<|message|>", "<|end|>"),
        ThinkTag(start + "<|channel|>commentary<|message|>", "<|end|>", role: .answer),
        ThinkTag(start + "<|channel|>final<|message|>", "<|return|>", role: .answer),
        ThinkTag(start + "<|channel|>final<|message|>", "<|end|>", role: .answer),
      ]
    }
  }
}
