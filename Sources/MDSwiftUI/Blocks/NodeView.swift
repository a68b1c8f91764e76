#if canImport(SwiftUI) && !os(tvOS) && !os(watchOS)
  import MDView
  import StreamMarkdown
  import SwiftUI

  /// A row, or a container around the views of all that it holds.
  @available(macOS 14, iOS 17, *)
  struct NodeView: View {
    let node: RowGroup.Node
    let model: PresentationModel
    let isFirst: Bool
    var styling = Styling()

    private var theme: ViewTheme { styling.theme }

    var body: some View {
      // The stack makes it one view whatever it holds, which a lazy stack needs to stay lazy.
      VStack(alignment: .leading, spacing: 0) {
        switch node.content {
        case .row(let item): RowView(item: item, model: model)
        // The user's bubble keeps its side in any language.
        case .container(.user, let children): prompt(stack(of: children))
        case .container(let kind, let children):
          container(kind, holding: children)
            .environment(\.layoutDirection, node.isRightToLeft ? .rightToLeft : .leftToRight)
        }
      }
      .padding(.top, isFirst ? 0 : styling.points(theme.height(of: node.spacing)))
    }

    @ViewBuilder private func container(_ kind: Presentation.Container.Kind, holding children: [RowGroup.Node])
      -> some View
    {
      let content = stack(of: children)
      switch kind {
      case .code(let language) where !hasReplacedRow: CodeBlockView(language: language, items: node.items, model: model)
      case .table(let alignments) where !hasReplacedRow:
        TableView(alignments: alignments, items: node.items, model: model)
      case .quote: quote(content, alert: nil)
      case .alert(let alert): quote(content, alert: alert)
      case .reasoning, .author(.subagent): barred(content, in: theme.line)
      case .author(.agent): bubble(content, in: theme.agentBubble)
      case .item(_, _, let marker):
        HStack(alignment: .firstTextBaseline, spacing: 0) {
          Text(verbatim: marker + " ").frame(minWidth: styling.points(theme.indent), alignment: .leading)
            .accessibilityHidden(true)
          content
        }
      default: content
      }
    }

    /// Such a block is drawn row by row.
    private var hasReplacedRow: Bool {
      guard let replacement = styling.appearance.replacement else { return false }
      return node.items.contains { replacement($0.row) != nil }
    }

    private func stack(of children: [RowGroup.Node]) -> some View {
      VStack(alignment: .leading, spacing: 0) {
        ForEach(children) { NodeView(node: $0, model: model, isFirst: $0.id == children.first?.id) }
      }
    }

    @ViewBuilder private func quote(_ content: some View, alert: Block.Alert?) -> some View {
      if let style = styling.appearance.quote {
        style(QuoteBlockConfiguration(alert: alert, content: AnyView(content)))
      } else {
        barred(content, in: alert.flatMap { theme.alerts[$0] } ?? theme.line)
      }
    }

    private func barred(_ content: some View, in color: ViewTheme.Color) -> some View {
      content.padding(.leading, styling.size).overlay(alignment: .leading) { Color(color).frame(width: 3) }
    }

    @ViewBuilder private func bubble(_ content: some View, in color: ViewTheme.Color?) -> some View {
      if let color {
        content.padding(.all, styling.points(0.7)).background { styling.surface(color) }
      } else {
        content
      }
    }

    private func prompt(_ content: some View) -> some View {
      VStack(alignment: .trailing, spacing: 0) {
        bubble(content, in: theme.userBubble)
        if let first = node.items.first { ControlBar(item: first, model: model) }
      }
      .padding(.leading, styling.points(3))
      .frame(maxWidth: .infinity, alignment: .trailing)
    }
  }
#endif
