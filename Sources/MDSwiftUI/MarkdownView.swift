#if canImport(SwiftUI) && !os(tvOS) && !os(watchOS)
  import MDView
  import StreamMarkdown
  import SwiftUI

  /// Shows markdown. Give it the whole text so far while that arrives, and put it in a `ScrollView`.
  @available(macOS 14, iOS 17, *)
  public struct MarkdownView: View {
    private let text: String
    private let isComplete: Bool
    private let dialect: Dialect
    @State private var model: PresentationModel

    /// Pass false for `isComplete` while more may come, so that no half-typed marker shows.
    public init(
      _ text: String, isComplete: Bool = true, dialect: Dialect = .chat, options: Presentation.Options = .init()
    ) {
      self.text = text
      self.isComplete = isComplete
      self.dialect = dialect
      _model = State(initialValue: PresentationModel(options: options))
    }

    /// The content of the view.
    public var body: some View {
      RowsView(model)
        .onChange(of: text, initial: true) { update() }
        .onChange(of: isComplete, initial: false) { update() }
    }

    private func update() {
      model.update(to: text, isComplete: isComplete, dialect: dialect)
    }
  }
#endif
