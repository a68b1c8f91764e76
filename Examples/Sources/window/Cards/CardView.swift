import CGtk
import MDChat
import MDView

/// A card as real controls. It is built anew for each version, and its fields get back what the reader had entered.
final class CardView: RowView {
  let widget = Widget.column(spacing: 10).styled("card")
  private let context: RowContext
  private var card: Card?
  private var texts: [RowWindow] = []
  private var fields: [Card.Input.ID: Field] = [:]

  init(in context: RowContext) {
    self.context = context
  }

  func show(_ row: Row) {
    widget.markMatches(of: row)
    guard case .card(let new) = row.content, new != card else { return }
    let focused = fields.first { $0.value.widget.holdsFocus }?.key
    card = new
    texts = []
    fields = [:]
    widget.setChildren(new.elements.map { widget(of: $0, in: new) })
    focused.flatMap { fields[$0] }?.focus()
  }

  private func widget(of element: Card.Element, in card: Card) -> Widget {
    func column(_ elements: [Card.Element]) -> Widget {
      .column(elements.map { widget(of: $0, in: card) }, spacing: 10)
    }
    switch element {
    case .text(let markdown): return text(markdown)
    case .container(let elements): return column(elements)
    case .columns(let groups), .carousel(let groups): return .row(groups.map(column), spacing: 16).scrollingSideways()
    case .facts(let facts): return .facts(facts)
    case .stepper(let stepper): return .steps(of: stepper)
    case .actions(let actions): return ActionRow(card: card, context: context).widget(of: actions)
    case .input(let input): return field(for: input, in: card.id)
    // Nothing is loaded, since a request can leak the conversation.
    case .image(let media), .media(let media): return .text(media.description ?? media.address).styled("quiet")
    @unknown default: return .column()
    }
  }

  private func text(_ markdown: Reply.Markdown) -> Widget {
    var presentation = Presentation(options: .window)
    presentation.update(to: markdown.blocks)
    let text = RowWindow(in: context)
    text.move(to: presentation.rows.indices, of: presentation)
    texts.append(text)
    return text.tree.widget.styled("nested")
  }

  private func field(for input: Card.Input, in card: Card.ID) -> Widget {
    let value = context.entered[card]?[input.id] ?? input.value ?? ""
    let field = Field(input, value: value) { [context] in context.entered[card, default: [:]][input.id] = $0 }
    fields[input.id] = field
    return field.widget
  }
}
