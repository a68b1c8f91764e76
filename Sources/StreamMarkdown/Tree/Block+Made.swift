/// Blocks that come from no text, such as a card's or a notice's.
extension Block {
  package init(_ kind: Kind = .paragraph, inlines: [Inline]) {
    self.init(kind, content: .inlines(InlineContent(inlines: SharedList(sealed: inlines))))
  }

  /// A tight list with one paragraph in each item, numbered from 1.
  package init(numberedList items: [(isChecked: Bool?, inlines: [Inline])]) {
    let children = items.enumerated().map { index, item in
      Block(
        .item(Item(isChecked: item.isChecked, number: index + 1)),
        content: .children(SharedList(joining: [Block(inlines: item.inlines)])))
    }
    self.init(.list(List(start: 1, isTight: true)), content: .children(SharedList(joining: children)))
  }

  private init(_ kind: Kind, content: Content) {
    let id = ID(line: 0, rank: 0)
    self.init(
      Fields(id: id, kind: kind, range: 0..<0, isSealed: true, followsBlankLine: false, content: content), revision: 0)
  }
}

extension SharedList<Block> {
  /// Makes siblings of sealed blocks from any source, each with an id of its own.
  package init(joining blocks: [Block]) {
    self.init(
      sealed: blocks.enumerated().map { index, block in
        var fields = block.fields
        fields.id = Block.ID(line: index, rank: 0)
        return Block(fields, revision: 0)
      })
  }
}
