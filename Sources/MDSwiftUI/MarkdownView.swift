#if canImport(SwiftUI) && !os(tvOS) && !os(watchOS)
  import MDView
  import StreamMarkdown
  import SwiftUI

  /// Shows markdown. Give it the whole text so far while that arrives, and put it in a `ScrollView`.
  @available(macOS 14, iOS 17, *)
  public struct MarkdownView: View {
    /// One value, so that a last word which comes with the end is one update.
    private struct Source: Equatable {
      let text: String
      let isComplete: Bool
    }

    private let source: Source
    private let dialect: Dialect
    private let options: Presentation.Options
    @State private var kept = Kept<PresentationModel>()

    /// Pass false for `isComplete` while more may come, so that no half-typed marker shows.
    public init(
      _ text: String, isComplete: Bool = true, dialect: Dialect = .chat, options: Presentation.Options = .graphical
    ) {
      source = Source(text: text, isComplete: isComplete)
      self.dialect = dialect
      self.options = options
    }

    /// The content of the view.
    public var body: some View {
      let model = kept.value(for: dialect, options.fingerprint) {
        let model = PresentationModel(options: options)
        show(source, in: model)
        return model
      }
      GroupStack(model: model).onChange(of: source) { _, new in show(new, in: model) }
    }

    private func show(_ source: Source, in model: PresentationModel) {
      model.update(to: source.text, isComplete: source.isComplete, dialect: dialect)
    }
  }
#endif
