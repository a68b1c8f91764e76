import MDChat
import MDRender
import StreamMarkdown

extension Row {
  /// What a screen reader says of a row that is replaced as a whole. Of a later version, only the new facts are announced.
  ///
  /// Nil for a row of text.
  func facts(_ options: Presentation.Options) -> [String]? {
    switch content {
    case .card(let card): card.leaves.flatMap { card.facts(of: $0, options) }.filter { !$0.isEmpty }
    case .toolCall: state == .growing ? [] : [runs.spoken(options)]
    case .status(.generating, _), .status(.humanActive, _): []
    case .status(let status, _): [runs.isEmpty ? options.translate(.status(status)) : text]
    case .delivery: [text]
    default: nil
    }
  }
}

extension Card {
  fileprivate func facts(of element: Element, _ options: Presentation.Options) -> [String] {
    func joined(_ words: String?...) -> String {
      words.compactMap { $0?.withVisibleControls }.filter { !$0.isEmpty }.joined(separator: ", ")
    }
    switch element {
    case .actions(let actions):
      return actions.map { action in
        let state = state(of: action.id)
        let isUnavailable = state == .ready && !canTake(action.id)
        return joined(
          action.label, options.translate(.button), options.translate(isUnavailable ? .unavailable : .action(state)))
      }
    case .input(let input):
      return [joined(input.label ?? input.placeholder ?? input.id, options.translate(.input(input.kind)))]
    case .facts(let facts): return facts.map { joined($0.title, $0.value) }
    case .stepper(let stepper):
      guard let step = stepper.steps.dropFirst(max(0, stepper.current)).first else { return [] }
      return [joined(step, options.translate(.outOf(String(stepper.current + 1), stepper.steps.count)))]
    default: return element.blocks(in: options.cardWords).map { options.runs(of: [$0]).spoken(options) }
    }
  }
}
