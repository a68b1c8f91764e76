import MDChat
import MDView

/// A card's buttons, with how each stands. The library decides what goes to the model, and what only to the host.
@MainActor struct ActionRow {
  let card: Card
  let context: RowContext

  func widget(of actions: [Card.Action]) -> Widget {
    let buttons = Widget.row(actions.map(button)).scrollingSideways()
    return .column([buttons] + actions.map(state), spacing: 6)
  }

  private func button(for action: Card.Action) -> Widget {
    let button = Widget.button(action.label) { submit(action) }
    button.setStyle("primary", action.id == card.actions.first?.id)
    return button.enabled(card.canTake(action.id))
  }

  private func state(of action: Card.Action) -> Widget {
    let state = card.state(of: action.id)
    let words = Widget.note("\(action.label): \(Presentation.Phrase.action(state).text)").styled("caption")
    switch state {
    case .ready: return words.hidden()
    case .loading: return .row([.spinner(), words.styled("quiet")])
    case .failed: return words.styled("failed")
    default: return words.styled("quiet")
    }
  }

  private func submit(_ action: Card.Action) {
    let values = context.entered[card.id] ?? [:]
    context.chat.run { live in
      let submission = await live.submit(action: action.id, ofCard: card.id, values: values)
      guard let submission, submission.action.mode == .hostAction else { return }
      await inMainLoop { context.ask(.confirm(submission)) }
    }
  }
}
