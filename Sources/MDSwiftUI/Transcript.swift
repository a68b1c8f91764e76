#if canImport(SwiftUI) && !os(tvOS) && !os(watchOS)
  import MDView
  import SwiftUI

  /// The scrolling part of a conversation. It tells the model where it stands, and scrolls when the model says so.
  @available(macOS 14, iOS 17, *)
  struct Transcript: View {
    private static let endID = "end"

    @Bindable var model: ConversationModel
    let loadEarlier: ConversationModel.PageLoader?
    var styling = Styling()

    private var translate: (Presentation.Phrase) -> String { model.rows.presentation.options.translate }

    var body: some View {
      ScrollViewReader { scroller in
        ScrollView { content }
          .scrollPosition(id: $model.anchor, anchor: .top)
          .background { EndScroller(model: model) { scroller.scrollTo(Self.endID, anchor: .bottom) } }
      }
      .overlay(alignment: .bottom) {
        if !model.isFollowing {
          Button(translate(.jumpToEnd)) { model.jumpToEnd() }.buttonStyle(.borderedProminent).padding()
        }
      }
      .tint(Color(styling.theme.accent))
    }

    private var content: some View {
      VStack(spacing: 0) {
        if let loadEarlier, model.history != .complete { pager(loadEarlier).padding() }
        GroupStack(model: model.rows, isScrollTarget: true)
          .frame(maxWidth: styling.points(styling.theme.measure))
          .padding()
        Color.clear.frame(height: 1).id(Self.endID)
      }
      .frame(maxWidth: .infinity)
      .onGeometryChange(for: TailFollower.Geometry.self) { proxy in
        let visible = proxy.bounds(of: .scrollView) ?? .zero
        return TailFollower.Geometry(
          offset: visible.minY, visibleHeight: visible.height, contentHeight: proxy.size.height)
      } action: {
        model.move(to: $0)
      }
    }

    private func pager(_ load: @escaping ConversationModel.PageLoader) -> some View {
      HStack {
        if model.history == .loading { ProgressView().controlSize(.small) }
        if model.history == .failed {
          Text(verbatim: translate(.status(.failed))).foregroundStyle(Color(styling.theme.error))
        }
        Button(translate(.loadEarlier)) { Task { await model.loadEarlier(with: load) } }
          .disabled(model.history == .loading)
      }
    }
  }

  /// It alone observes the requests to scroll, so that they draw nothing else again.
  @available(macOS 14, iOS 17, *)
  private struct EndScroller: View {
    let model: ConversationModel
    let scroll: @MainActor () -> Void

    var body: some View {
      Color.clear.onChange(of: model.scrollCount) { _, _ in scroll() }
    }
  }
#endif
