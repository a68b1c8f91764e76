#if canImport(SwiftUI) && !os(tvOS) && !os(watchOS)
  import MDChat
  import MDView
  import SwiftUI

  /// What the buttons within some rows do.
  struct Actions {
    /// The press of a card's button.
    struct Press {
      let submission: Card.Submission
      let card: Card
      let form: CardForm
      let reply: Reply.ID
    }

    var submit: @MainActor (Press) -> Void = { _ in }
    /// Nil where messages have no controls.
    var perform: (@MainActor (Presentation.Control) -> Void)?
  }

  private struct ActionsKey: EnvironmentKey {
    static var defaultValue: Actions { Actions() }
  }

  extension EnvironmentValues {
    var markdownActions: Actions {
      get { self[ActionsKey.self] }
      set { self[ActionsKey.self] = newValue }
    }
  }
#endif
