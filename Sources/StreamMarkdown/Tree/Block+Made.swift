/// Blocks that come from no text, such as a card's or a notice's.
extension Block {
  package init(_ kind: Kind = .paragraph, inlines: [Inline] = [], children: [Block] = []) {
    let id = ID(line: 0, rank: 0)
    self.init(Fields(id: id, kind: kind, range: 0..<0, isSealed: true, followsBlankLine: false, revision: 0))
    fields.text.inlines = SharedList(sealed: inlines)
    fields.children = SharedList(joining: children)
  }

  /// A tight list with one paragraph in each item, numbered from 1.
  package init(numberedList items: [(isChecked: Bool?, inlines: [Inline])]) {
    let children = items.enumerated().map { index, item in
      Block(.item(Item(isChecked: item.isChecked, number: index + 1)), children: [Block(inlines: item.inlines)])
    }
    self.init(.list(List(start: 1, isTight: true)), children: children)
  }
}

extension SharedList<Block> {
  /// Makes siblings of sealed blocks from any source, each with an id of its own.
  package init(joining blocks: [Block]) {
    self.init()
    for var block in blocks {
      block.fields.id = Block.ID(line: endIndex, rank: 0)
      block.fields.revision = 0
      appendSealed(block)
    }
  }
}
