#if canImport(SwiftUI) && !os(tvOS) && !os(watchOS)
  import MDView
  import SwiftUI

  /// The groups of a model in a lazy stack.
  @available(macOS 14, iOS 17, *)
  struct GroupStack: View {
    let model: PresentationModel
    var isScrollTarget = false
    var styling = Styling()

    var body: some View {
      let groups = model.groups
      LazyVStack(alignment: .leading, spacing: 0) {
        ForEach(groups) { GroupView(group: $0, model: model, isFirst: $0 === groups.first) }
      }
      .scrollTargetLayout(isEnabled: isScrollTarget)
      .font(styling.bodyFont)
      .lineSpacing(styling.lineSpacing)
      .textSelection(.enabled)
    }
  }

  @available(macOS 14, iOS 17, *)
  private struct GroupView: View {
    let group: RowGroup
    let model: PresentationModel
    let isFirst: Bool

    var body: some View { NodeView(node: group.root, model: model, isFirst: isFirst) }
  }
#endif
