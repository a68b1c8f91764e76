/// Blocks that come from no text, such as a card's or a host's.
extension Block {
  /// A sealed block with an empty range. Give it only the content that its kind holds.
  public init(_ kind: Kind = .paragraph, inlines: [Inline] = [], children: [Block] = [], lines: [CodeLine] = []) {
    let id = ID(line: 0, rank: 0)
    self.init(Fields(id: id, kind: kind, range: 0..<0, isSealed: true, followsBlankLine: false, revision: 0))
    fields.text.inlines = SharedList(sealed: inlines)
    fields.lines = SharedList(sealed: lines)
    var count = 1
    fields.children = SharedList(children, countingFrom: &count)
  }

  /// A tight list with one paragraph in each item, numbered from 1.
  package init(numberedList items: [(isChecked: Bool?, inlines: [Inline])]) {
    let children = items.enumerated().map { index, item in
      Block(.item(Item(isChecked: item.isChecked, number: index + 1)), children: [Block(inlines: item.inlines)])
    }
    self.init(.list(List(start: 1)), children: children)
  }
}

extension SharedList<Block> {
  /// Makes sealed siblings of blocks from any source. Each, at any depth, gets an id of its own.
  package init(joining blocks: [Block]) {
    var count = 0
    self.init(blocks, countingFrom: &count)
  }

  fileprivate init(_ blocks: [Block], countingFrom count: inout Int) {
    self.init()
    for var block in blocks {
      block.fields.id = Block.ID(line: count, rank: 0)
      block.fields.revision = 0
      block.fields.isSealed = true
      count += 1
      block.fields.children = SharedList(Array(block.children), countingFrom: &count)
      appendSealed(block)
    }
  }
}
