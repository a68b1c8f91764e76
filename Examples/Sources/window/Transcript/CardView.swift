import CGtk
import MDChat
import MDRender
import MDView

/// A card as real controls. An action sends its label, and what has been filled in, as the user's next message.
@MainActor final class CardView {
  let widget = Widget.column(spacing: 8).styled("panel")

  private let card: Card
  private let replyID: Reply.ID
  private unowned let transcript: Transcript
  private var texts: [Transcript] = []
  private var fields: [(id: String, value: () -> String)] = []

  init(_ card: Card, replyID: Reply.ID, in transcript: Transcript) {
    self.card = card
    self.replyID = replyID
    self.transcript = transcript
    widget.insert(column(of: card.elements), after: nil)
    // The widget keeps this object, and so the texts, for as long as it lives.
    connect(widget.pointer, "destroy") { self.texts = [] }
  }

  private func column(of elements: [Card.Element]) -> Widget { .column(elements.map(widget(of:)), spacing: 8) }

  private func widget(of element: Card.Element) -> Widget {
    switch element {
    case .text(let markdown):
      let text = Transcript(theme: transcript.theme, live: transcript.live)
      text.show(markdown)
      texts.append(text)
      return text.widget.styled("nested")
    case .container(let elements): return column(of: elements)
    case .columns(let groups), .carousel(let groups): return .row(groups.map(column(of:)), spacing: 16)
    case .facts(let facts): return .column(facts.map { .row([.label($0.title).styled("quiet"), .text($0.value)]) })
    case .actions(let actions): return .row(actions.map(button(for:)))
    case .input(let input): return .row([.label(input.label ?? ""), field(for: input)])
    case .stepper(let stepper):
      return .column(stepper.steps.enumerated().map { .text(($0 < stepper.current ? "☑ " : "☐ ") + $1) })
    // Nothing is loaded, since a request can leak the conversation.
    case .image(let media), .media(let media): return .text(media.description ?? media.address).styled("quiet")
    @unknown default: return .column()
    }
  }

  private func button(for action: Card.Action) -> Widget {
    let button = Widget.button(action.label.withVisibleControls) { [unowned self] in
      let message = ([action.label] + fields.map { "\($0.id): \($0.value())" }).joined(separator: "\n")
      Task.detached { [live = transcript.live, card, replyID] in
        if await live.take(action: action.id, ofCard: card.id, inReply: replyID) { await live.send(message) }
      }
    }
    gtk_widget_set_sensitive(button.pointer, !action.isEnabled || card.takenActions.contains(action.id) ? 0 : 1)
    return button
  }

  private func field(for input: Card.Input) -> Widget {
    switch input.kind {
    case .toggle:
      let box = checkBox("", isOn: input.value == "true")
      fields.append(
        (
          input.id,
          { gtk_check_button_get_active(box.cast()) != 0 ? input.valueOn ?? "true" : input.valueOff ?? "false" }
        ))
      return box
    case .choice(let choices, let allowsSeveral):
      let boxes = choices.map { checkBox($0.label, isOn: input.isChosen($0)) }
      for box in boxes.dropFirst() where !allowsSeveral { gtk_check_button_set_group(box.cast(), boxes[0].cast()) }
      let chosen = { zip(choices, boxes).filter { gtk_check_button_get_active($1.cast()) != 0 }.map(\.0.value) }
      fields.append((input.id, { chosen().joined(separator: ",") }))
      return .column(boxes)
    case .rating(let maximum):
      let spinner = Widget(gtk_spin_button_new_with_range(1, Double(max(1, maximum)), 1))
      gtk_spin_button_set_value(spinner.opaque, input.value.flatMap(Double.init) ?? 1)
      fields.append((input.id, { String(gtk_spin_button_get_value_as_int(spinner.opaque)) }))
      return spinner
    default:
      let entry = Widget(gtk_entry_new()).expanding()
      gtk_entry_set_visibility(entry.cast(), input.kind == .password ? 0 : 1)
      gtk_entry_set_placeholder_text(entry.cast(), input.placeholder)
      gtk_editable_set_text(entry.opaque, input.value ?? "")
      fields.append((input.id, { String(cString: gtk_editable_get_text(entry.opaque)) }))
      return entry
    }
  }

  private func checkBox(_ label: String, isOn: Bool) -> Widget {
    let box = Widget(gtk_check_button_new_with_label(label))
    gtk_check_button_set_active(box.cast(), isOn ? 1 : 0)
    return box
  }
}
