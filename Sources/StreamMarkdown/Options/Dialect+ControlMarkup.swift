extension Dialect {
  /// Something that a model writes for its host, and that a server has left in the text. It is never looked for in code.
  public struct ControlMarkup: Hashable, Sendable {
    package enum Form: String, Sendable { case endToken, call, citingTag, directive }

    package let form: Form
    /// The token, the opening tag, or the name of a tag or a directive.
    package let opener: String
    package var closer = ""
    /// The attributes of a directive whose values show.
    package var shownKeys: [String] = []

    package init(_ form: Form, opener: String, closer: String = "", shownKeys: [String] = []) {
      self.form = form
      self.opener = opener
      self.closer = closer
      self.shownKeys = shownKeys
    }

    /// A token such as `<|im_end|>`, which does not show if it ends the text. `MDChat` takes it off.
    public static func endToken(_ token: String) -> ControlMarkup { ControlMarkup(.endToken, opener: token) }

    /// The tags around calls that are written as JSON or XML. `MDChat` shows them as calls.
    public static func call(_ opener: String, _ closer: String) -> ControlMarkup {
      ControlMarkup(.call, opener: opener, closer: closer)
    }

    /// A tag such as `<cite index="1">`. If it has attributes, only the words within it show.
    public static func citingTag(_ name: String) -> ControlMarkup { ControlMarkup(.citingTag, opener: name) }

    /// `:name[label]{key="value"}`, with one colon or two. Its label shows, and the values of these keys.
    public static func directive(_ name: String, showing keys: [String] = []) -> ControlMarkup {
      ControlMarkup(.directive, opener: name, shownKeys: keys)
    }

    static let builtIn: [ControlMarkup] =
      endTokens.map(endToken) + callTags.map { call("<\($0)>", "</\($0)>") } + [
        call("<function=", "</function>"), citingTag("cite"), directive("codex-followup"),
        directive("code-comment", showing: ["title", "body", "file", "start"]),
        directive("inbox-item", showing: ["title", "summary"]),
      ]

    private static let endTokens = [
      "<|im_end|>", "<|eot_id|>", "<|eom_id|>", "<|eot|>", "<|end_of_text|>", "<|endoftext|>", "<|end|>", "<|return|>",
      "<|user|>", "<|END_OF_TURN_TOKEN|>", "<｜end▁of▁sentence｜>", "<end_of_turn>", "<eos>",
    ]

    private static let callTags = [
      "tool_call", "tool_calls", "function_calls", "minimax:tool_call", "seed:tool_call", "｜DSML｜tool_calls",
      "｜DSML｜function_calls", "｜｜DSML｜｜tool_calls", "｜｜DSML｜｜function_calls",
    ]
  }
}
