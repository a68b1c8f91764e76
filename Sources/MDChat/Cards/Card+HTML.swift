import MDBytes
import MDRender
import StreamMarkdown

extension Card {
  /// The card as real controls, outside any form. A button does nothing until the page's own script reads its data.
  func html(options: HTMLOptions) -> String {
    var writer = CardWriter(card: self, options: options)
    writer.write(elements)
    return writer.markup.takeString()
  }
}

private struct CardWriter {
  let card: Card
  let options: HTMLOptions
  var markup = Markup()

  mutating func write(_ elements: [Card.Element]) {
    for element in elements { write(element) }
  }

  private mutating func write(_ element: Card.Element) {
    switch element {
    case .text, .image, .media, .stepper:
      var renderer = HTMLRenderer(options: options)
      markup.add(trusted: renderer.render(Snapshot([Section(blocks: element.blocks())])))
    case .container(let elements): write([elements], in: "<div class=\"container\">\n")
    case .columns(let columns): write(columns, in: "<div class=\"columns\">\n")
    case .carousel(let pages): write(pages, in: "<div class=\"carousel\">\n")
    case .facts(let facts):
      markup.add("<dl>\n")
      for fact in facts {
        add("<dt>", label: fact.title, "</dt>")
        add("<dd>", label: fact.value, "</dd>\n")
      }
      markup.add("</dl>\n")
    case .actions(let actions):
      markup.add("<p class=\"actions\">\n")
      for action in actions { write(action) }
      markup.add("</p>\n")
    case .input(let input): write(input)
    }
  }

  private mutating func write(_ groups: [[Card.Element]], in opening: StaticString) {
    markup.add(opening)
    for group in groups {
      markup.add("<div>\n")
      write(group)
      markup.add("</div>\n")
    }
    markup.add("</div>\n")
  }

  private mutating func write(_ action: Card.Action) {
    add("<button type=\"button\" data-card=\"", card.id, "\"")
    add(" data-action=\"", action.id, "\"")
    add(" data-mode=\"", action.mode.rawValue, "\"")
    add(" data-payload=\"", action.payload, "\"")
    if !card.canTake(action.id) { markup.add(" disabled=\"\"") }
    add(">", label: action.label, "</button>\n")
  }

  /// Inputs have no `name` or `id`, with which a card could shadow the variables of the page.
  private mutating func write(_ input: Card.Input) {
    markup.add("<p><label>")
    add("", label: input.label, " ")
    switch input.kind {
    case .text: markup.add("<input type=\"text\"")
    case .password: markup.add("<input type=\"password\"")
    case .date: markup.add("<input type=\"date\"")
    case .time: markup.add("<input type=\"time\"")
    case .toggle:
      markup.add(input.value == "true" ? "<input type=\"checkbox\" checked=\"\"" : "<input type=\"checkbox\"")
    case .rating(let maximum): add("<input type=\"number\" min=\"1\" max=\"", String(maximum), "\"")
    case .choice(_, let allowsSeveral): markup.add(allowsSeveral ? "<select multiple=\"\"" : "<select")
    }
    add(" data-input=\"", input.id, "\"")
    add(" aria-label=\"", input.label == nil ? input.placeholder ?? input.id : nil, "\"")
    guard case .choice(let choices, let allowsSeveral) = input.kind else {
      add(" placeholder=\"", input.placeholder, "\"")
      add(" value=\"", input.kind == .toggle ? input.valueOn : input.kind == .password ? nil : input.value, "\"")
      return markup.add(" /></label></p>\n")
    }
    markup.add(">\n")
    if !allowsSeveral, !choices.contains(where: { input.isChosen($0) }) {
      // A browser would pick the first choice.
      add("<option selected=\"\" disabled=\"\" value=\"\">", label: input.placeholder ?? "", "</option>\n")
    }
    for choice in choices {
      add(input.isChosen(choice) ? "<option selected=\"\" value=\"" : "<option value=\"", choice.value, "\">")
      add("", label: choice.label, "</option>\n")
    }
    markup.add("</select></label></p>\n")
  }

  private mutating func add(_ before: StaticString, label: String?, _ after: StaticString) {
    add(before, label?.withVisibleControls, after)
  }

  private mutating func add(_ before: StaticString, _ text: String?, _ after: StaticString) {
    if let text { markup.add(before, text: text, after) }
  }
}
