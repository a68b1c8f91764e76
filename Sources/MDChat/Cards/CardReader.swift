import MDJSON
import StreamMarkdown

extension Card {
  /// Nil if the text is no card's body.
  init?(id: String, json: String, dialect: Dialect) {
    guard let body = try? JSON(parsing: Array(json.utf8)) else { return nil }
    // Adaptive Cards keep their elements under `body`, and their last row of actions beside it.
    let list = body["elements"].isArray ? body["elements"] : body["body"]
    guard list.isArray || body["actions"].isArray else { return nil }
    let reader = CardReader(dialect: dialect)
    let last = reader.actions(in: body["actions"].elements)
    self.init(
      id: id, version: body["version"].int ?? 1, elements: reader.elements(in: list) + (last.map { [$0] } ?? []))
  }
}

/// Reads the elements of one depth. An element that is unknown, or lacks what it needs, is skipped.
private struct CardReader {
  private static let depthLimit = 16
  private static let ratingLimit = 20

  let dialect: Dialect
  var depth = 0

  func elements(in list: JSON) -> [Card.Element] {
    guard depth < Self.depthLimit else { return [] }
    return list.elements.compactMap { element($0) }.reduce(into: []) { elements, element in
      // Buttons that follow each other make one row.
      guard case .actions(let earlier) = elements.last, case .actions(let more) = element else {
        return elements.append(element)
      }
      elements[elements.count - 1] = .actions(earlier + more)
    }
  }

  func actions(in list: some Sequence<JSON>) -> Card.Element? {
    let actions = list.compactMap { json -> Card.Action? in
      let id = json["actionId"].text ?? json["id"].text
      guard json["isVisible"].bool != false, let label = json["label"].text ?? json["title"].text ?? id else {
        return nil
      }
      let payload = [json["payload"], json["data"], json["url"]].first { $0.exists }
      let mode = json["mode"].string.flatMap(Card.Action.Mode.init) ?? (json["url"].exists ? .hostAction : .notify)
      var action = Card.Action(id: id ?? label, label: label, payload: payload?.source, mode: mode)
      action.isEnabled = json["isEnabled"].bool != false
      return action
    }
    return actions.isEmpty ? nil : .actions(actions)
  }

  private func element(_ json: JSON) -> Card.Element? {
    switch json["type"].string {
    case _ where json["isVisible"].bool == false: nil
    case "text", "TextBlock": json["text"].text.map { .text(Reply.Markdown($0, dialect: dialect)) }
    case "image", "Image": media(json).map { .image($0) }
    case "Media": media(json).map { .media($0) }
    case "Container", "Column": .container(group(json))
    case "ColumnSet": .columns(groups(in: json["columns"]))
    case "Carousel": .carousel(groups(in: json["pages"]))
    case "FactSet":
      .facts(json["facts"].elements.map { .init(title: $0["title"].text ?? "", value: $0["value"].text ?? "") })
    case "action.button": actions(in: [json])
    case "ActionSet": actions(in: json["actions"].elements)
    case "input.text", "Input.Text":
      input(json, kind: json["style"].string?.lowercased() == "password" ? .password : .text)
    case "input.choice", "Input.ChoiceSet": input(json, kind: choices(json))
    case "Input.Toggle": input(json, kind: .toggle)
    case "Input.Date": input(json, kind: .date)
    case "Input.Time": input(json, kind: .time)
    case "Input.Rating": input(json, kind: .rating(maximum: min(max(json["max"].int ?? 5, 1), Self.ratingLimit)))
    case "Stepper": .stepper(.init(steps: json["steps"].elements.compactMap(label), current: json["current"].int ?? 0))
    default: json["fallback"].isObject ? element(json["fallback"]) : nil
    }
  }

  private func groups(in list: JSON) -> [[Card.Element]] {
    list.elements.filter { $0["isVisible"].bool != false }.map { group($0) }
  }

  /// A page or a column is a list of elements, or an object that holds one.
  private func group(_ json: JSON) -> [Card.Element] {
    let inner = CardReader(dialect: dialect, depth: depth + 1)
    if let list = [json, json["items"], json["elements"]].first(where: { $0.isArray }) {
      return inner.elements(in: list)
    }
    return json["text"].text.map { [.text(Reply.Markdown($0, dialect: dialect))] } ?? []
  }

  private func media(_ json: JSON) -> Card.Media? {
    (json["url"].string ?? json["sources"][0]["url"].string).map {
      Card.Media(address: $0, description: json["altText"].string ?? json["alt"].string)
    }
  }

  private func input(_ json: JSON, kind: Card.Input.Kind) -> Card.Element {
    let isOn = json["value"].text == json["valueOn"].text ?? "true"
    let value = kind == .toggle && json["value"].exists ? String(isOn) : json["value"].text
    let input = Card.Input(
      id: json["id"].text ?? "", kind: kind, label: json["label"].or(json["title"]).text,
      placeholder: json["placeholder"].text, value: value)
    return .input(input.toggling(on: json["valueOn"].text, off: json["valueOff"].text))
  }

  private func choices(_ json: JSON) -> Card.Input.Kind {
    let choices = (json["options"].isArray ? json["options"] : json["choices"]).elements.compactMap { option in
      (label(option) ?? option["value"].text).map { Card.Choice(label: $0, value: option["value"].text ?? $0) }
    }
    return .choice(choices, allowsSeveral: json["isMultiSelect"].bool == true)
  }

  private func label(_ json: JSON) -> String? {
    json.isObject ? json["label"].text ?? json["title"].text : json.text
  }
}
