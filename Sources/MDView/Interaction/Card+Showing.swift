import MDChat
import MDRender

extension Card {
  /// Whether any of its actions can still be taken, so that its inputs are worth filling in.
  public var isOpen: Bool { actions.contains { canTake($0.id) } }
}

extension Card.Input {
  /// What to call it, beside its control and for a screen reader.
  public var title: String { (label ?? placeholder ?? id).withVisibleControls }
}

extension Conversation {
  /// The last card of the last message that is still open, for a front that has room for only one form.
  public var openCard: Card? {
    let cards = lastReply?.parts.compactMap { if case .card(let card) = $0.content { card } else { nil } }
    return cards?.last(where: \.isOpen)
  }
}

extension Presentation.Options {
  /// An element of a card as a row of text, or as an image if the address policy lets that load.
  public func row(of element: Card.Element) -> Presentation.Row {
    var head = Row.Head(id: Row.ID(message: "", part: 0), content: .paragraph)
    if case .image(let image) = element, addresses.allowsImage(at: image.address) {
      head.content = .image(address: image.address)
    }
    return Row(head, body: RowText(runs(of: element.blocks(in: cardWords))))
  }
}
