import StreamMarkdown

extension Gist.Reading {
  /// Whether it stands right under the call's line, with no gap.
  var isCompact: Bool {
    if case .document = self { false } else { true }
  }

  func blocks(in words: Reply.ToolCall.Words) -> [Block] {
    switch self {
    case .document(let source): return Block.all(inMarkdown: source)
    case .questions(let questions): return questions.flatMap { $0.blocks }
    case .tasks(let items, let explanation):
      let list = Block(.list(Block.List()), children: items.map { $0.block(in: words) })
      return Block.all(inMarkdown: explanation ?? "") + (items.isEmpty ? [] : [list])
    }
  }
}

extension Block {
  static func all(inMarkdown source: String) -> [Block] {
    Array(MarkdownStream(parsing: source, dialect: .chat).blocks)
  }
}
