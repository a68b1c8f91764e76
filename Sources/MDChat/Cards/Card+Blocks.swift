import MDRender
import StreamMarkdown

extension Card {
  /// The fixed words in its text.
  package struct Words {
    package var media = "media"
    package var current = "current"
    package var state: (Action.State) -> String = { $0.english }
    package var outOf: (_ part: String, _ whole: Int) -> String = { "\($0) of \($1)" }
    fileprivate var button: (Action) -> Inline = { $0.button(isEnabled: $0.isEnabled) }

    package init() {}
  }

  /// The card as text, for a terminal or a pipe. It uses only ASCII marks, so that it suits every theme.
  package func blocks(in words: Words = Words()) -> [Block] {
    var words = words
    words.button = { [words] in button(for: $0, in: words) }
    return elements.flatMap { $0.blocks(in: words) }
  }

  private func button(for action: Action, in words: Words) -> Inline {
    let state = words.state(state(of: action.id))
    return action.button(isEnabled: canTake(action.id), state: state.isEmpty ? "" : ": " + state)
  }
}

extension Card.Action.State {
  /// Empty for one that is ready.
  package var english: String {
    switch self {
    case .ready: ""
    case .loading: "in progress"
    case .done: "done"
    case .failed(let message): message.isEmpty ? "failed" : message
    }
  }
}

extension Card.Element {
  package func blocks(in words: Card.Words = Card.Words()) -> [Block] {
    switch self {
    case .text(let markdown): Array(markdown.blocks)
    case .image(let image): [Block(inlines: [.image(link(to: image.address, label: image.description))])]
    case .media(let media):
      [
        Block(inlines: [
          .link(link(to: media.address, label: media.description.map { "\(words.media): \($0)" } ?? words.media))
        ])
      ]
    case .container(let elements): elements.flatMap { $0.blocks(in: words) }
    case .columns(let columns): columns.joined().flatMap { $0.blocks(in: words) }
    case .facts(let facts): paragraph(of: facts.map { [.strong([.shown($0.title.asLabel)]), .shown(" \($0.value)")] })
    case .actions(let actions):
      [Block(inlines: Array(actions.map { [words.button($0)] }.joined(separator: [.text("  ")])))]
    case .input(let input): paragraph(of: input.lines(in: words).map { [.shown($0)] })
    case .carousel(let pages):
      pages.enumerated().flatMap { index, page in
        [Block(inlines: [.emphasis([.text(words.outOf(String(index + 1), pages.count))])])]
          + page.flatMap { $0.blocks(in: words) }
      }
    case .stepper(let stepper): stepper.steps.isEmpty ? [] : [Block(numberedList: stepper.items(in: words))]
    }
  }

  private func link(to address: String, label: String?) -> Inline.Link {
    Inline.Link(destination: address, content: label.map { [.shown($0)] } ?? [])
  }

  private func paragraph(of lines: [[Inline]]) -> [Block] {
    lines.isEmpty ? [] : [Block(inlines: Array(lines.joined(separator: [.lineBreak])))]
  }
}

extension Card.Input {
  fileprivate func lines(in words: Card.Words) -> [String] {
    func field(_ hint: String) -> [String] {
      [(label.map { $0.asLabel + " " } ?? "") + "[\(value ?? placeholder.map { "\($0)..." } ?? hint)]"]
    }
    switch kind {
    case .text: return field("________")
    case .password: return [(label.map { $0.asLabel + " " } ?? "") + (value == nil ? "[________]" : "[********]")]
    case .date: return field("yyyy-mm-dd")
    case .time: return field("hh:mm")
    case .rating(let maximum): return field("_").map { words.outOf($0, maximum) }
    case .toggle: return ["\(value == "true" ? "[x]" : "[ ]") \(label ?? id)"]
    case .choice(let choices, let allowsSeveral):
      let marks = allowsSeveral ? ("[x]", "[ ]") : ("(x)", "( )")
      return ((label ?? placeholder).map { [$0] } ?? [])
        + choices.map { "\(isChosen($0) ? marks.0 : marks.1) \($0.label)" }
    }
  }
}

extension Card.Stepper {
  fileprivate func items(in words: Card.Words) -> [(isChecked: Bool?, inlines: [Inline])] {
    steps.enumerated().map {
      ($0 < current, $0 == current ? [.strong([.shown($1)]), .text(" (\(words.current))")] : [.shown($1)])
    }
  }
}

extension String {
  fileprivate var asLabel: String { last?.isPunctuation == true ? self : self + ":" }
}

extension Card.Action {
  fileprivate func button(isEnabled: Bool, state: String = "") -> Inline {
    isEnabled ? .strong([.shown("[ \(label)\(state) ]")]) : .shown("( \(label)\(state) )")
  }
}

extension Inline {
  /// A label must read as what it is, so direction overrides in it are shown.
  fileprivate static func shown(_ text: String) -> Inline { .text(text.withVisibleControls) }
}
