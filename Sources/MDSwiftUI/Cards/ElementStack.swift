#if canImport(SwiftUI) && !os(tvOS) && !os(watchOS)
  import MDChat
  import MDRender
  import MDView
  import SwiftUI

  /// Some elements of a card, one below the other.
  @available(macOS 14, iOS 17, *)
  struct ElementStack: View {
    let elements: [Card.Element]
    let configuration: CardConfiguration
    let options: Presentation.Options
    var styling = Styling()

    private var card: Card { configuration.card }

    var body: some View {
      VStack(alignment: .leading, spacing: styling.points(styling.theme.gap)) {
        ForEach(Array(elements.enumerated()), id: \.offset) { view(of: $0.element) }
      }
      .frame(maxWidth: .infinity, alignment: .leading)
    }

    @ViewBuilder private func view(of element: Card.Element) -> some View {
      switch element {
      case .container(let elements): ElementStack(elements: elements, configuration: configuration, options: options)
      case .columns(let columns): sideBySide(columns, width: nil)
      case .carousel(let pages): Sideways { sideBySide(pages, width: styling.points(15)) }
      case .input(let input):
        InputView(input: input, form: configuration.form, translate: options.translate).disabled(!card.isOpen)
      case .actions(let actions):
        ViewThatFits(in: .horizontal) {
          HStack(alignment: .top) { buttons(for: actions) }
          VStack(alignment: .leading) { buttons(for: actions) }
        }
      default: RowFace(row: options.row(of: element))
      }
    }

    private func sideBySide(_ groups: [[Card.Element]], width: CGFloat?) -> some View {
      HStack(alignment: .top, spacing: styling.size) {
        ForEach(Array(groups.enumerated()), id: \.offset) {
          ElementStack(elements: $0.element, configuration: configuration, options: options).frame(width: width)
        }
      }
    }

    /// A server may give two actions the same id.
    private func buttons(for actions: [Card.Action]) -> some View {
      ForEach(Array(actions.enumerated()), id: \.offset) { button(for: $0.element) }
    }

    private func button(for action: Card.Action) -> some View {
      let state = card.state(of: action.id)
      let words = options.translate(.action(state)).withVisibleControls
      let hasFailed = if case .failed = state { true } else { false }
      return VStack(alignment: .leading) {
        Button(action.label.withVisibleControls) { configuration.submit(action) }
          .buttonStyle(.bordered)
          .disabled(!card.canTake(action.id))
          .accessibilityValue(Text(verbatim: words))
        if state != .ready {
          HStack {
            if state == .loading { ProgressView().controlSize(.small) }
            Text(verbatim: words).foregroundStyle(Color(hasFailed ? styling.theme.error : styling.theme.quietText))
          }
          .accessibilityHidden(true)
        }
      }
    }
  }
#endif
