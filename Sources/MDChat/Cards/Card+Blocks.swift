import StreamMarkdown

extension Card {
  /// The card as text, for a terminal or a pipe. It uses only ASCII marks, so that it suits every theme.
  var blocks: [Block] { elements.flatMap(\.blocks) }
}

extension Card.Element {
  var blocks: [Block] {
    switch self {
    case .text(let markdown): Array(markdown.blocks)
    case .image(let image): [Block(inlines: [.image(link(to: image.address, label: image.description))])]
    case .media(let media):
      [Block(inlines: [.link(link(to: media.address, label: media.description.map { "media: \($0)" } ?? "media"))])]
    case .container(let elements): elements.flatMap(\.blocks)
    case .columns(let columns): columns.joined().flatMap(\.blocks)
    case .facts(let facts): paragraph(of: facts.map { [.strong([.text($0.title.asLabel)]), .text(" \($0.value)")] })
    case .actions(let actions):
      [
        Block(
          inlines: Array(actions.map { [Inline.strong([.text("[ \($0.label) ]")])] }.joined(separator: [.text("  ")])))
      ]
    case .input(let input): paragraph(of: input.lines.map { [.text($0)] })
    case .carousel(let pages):
      pages.enumerated().flatMap { index, page in
        [Block(inlines: [.emphasis([.text("\(index + 1) of \(pages.count)")])])] + page.flatMap(\.blocks)
      }
    case .stepper(let stepper): stepper.steps.isEmpty ? [] : [Block(numberedList: stepper.items)]
    }
  }

  private func link(to address: String, label: String?) -> Inline.Link {
    Inline.Link(destination: address, content: label.map { [.text($0)] } ?? [])
  }

  private func paragraph(of lines: [[Inline]]) -> [Block] {
    lines.isEmpty ? [] : [Block(inlines: Array(lines.joined(separator: [.lineBreak])))]
  }
}

extension Card.Input {
  fileprivate var lines: [String] {
    func field(_ hint: String) -> [String] {
      [(label.map { $0.asLabel + " " } ?? "") + "[\(value ?? placeholder.map { "\($0)..." } ?? hint)]"]
    }
    switch kind {
    case .text: return field("________")
    case .date: return field("yyyy-mm-dd")
    case .time: return field("hh:mm")
    case .rating(let maximum): return field("_").map { "\($0) of \(maximum)" }
    case .toggle: return ["\(value == "true" ? "[x]" : "[ ]") \(label ?? id)"]
    case .choice(let choices, let allowsSeveral):
      let marks = allowsSeveral ? ("[x]", "[ ]") : ("(x)", "( )")
      return ((label ?? placeholder).map { [$0] } ?? [])
        + choices.map { "\(isChosen($0) ? marks.0 : marks.1) \($0.label)" }
    }
  }
}

extension Card.Stepper {
  fileprivate var items: [(Bool?, [Inline])] {
    steps.enumerated().map {
      ($0 < current, $0 == current ? [.strong([.text($1)]), .text(" (current)")] : [.text($1)])
    }
  }
}

extension String {
  fileprivate var asLabel: String { last?.isPunctuation == true ? self : self + ":" }
}
