#if canImport(SwiftUI) && !os(tvOS) && !os(watchOS)
  import MDChat
  import MDView
  import SwiftUI

  /// A card as a form.
  @available(macOS 14, iOS 17, *)
  struct CardView: View {
    let card: Card
    @Binding var form: CardForm
    let options: Presentation.Options
    var styling = Styling()
    let onSubmit: @MainActor (Card.Submission) -> Void

    var body: some View {
      let configuration = CardConfiguration(card: card, form: $form) { action in
        if let submission = form.submission(of: action, on: card) { onSubmit(submission) }
      }
      if let view = styling.appearance.card {
        view(configuration)
      } else {
        ElementStack(elements: card.elements, configuration: configuration, options: options)
          .padding(.all, styling.points(0.7))
          .background { styling.surface(styling.theme.panel) }
          .tint(Color(styling.theme.accent))
          .accessibilityElement(children: .contain)
      }
    }
  }
#endif
