#if canImport(SwiftUI) && !os(tvOS) && !os(watchOS)
  import Foundation
  import MDChat
  import MDRender
  import MDView
  import SwiftUI

  /// One row, within the bars and indents of its containers.
  @available(macOS 14, iOS 17, *)
  struct RowView: View {
    let item: PresentationModel.Item
    let model: PresentationModel
    let onAction: RowsView.ActionHandler

    @Environment(\.markdownAppearance) private var appearance
    @Environment(\.colorScheme) private var scheme
    @ScaledMetric private var size: CGFloat = Platform.bodySize

    private var row: Presentation.Row { item.row }
    private var theme: ViewTheme { appearance.theme(for: scheme) }

    var body: some View {
      let spoken = model.index(of: item).map { model.presentation.accessibility(ofRowAt: $0) }
      HStack(alignment: .top, spacing: 0) {
        ForEach(row.containers) { margin(of: $0) }
        if let own = appearance.replacement(row) {
          own
        } else {
          content
            .frame(maxWidth: .infinity, alignment: row.format.role == .formula ? .center : .leading)
            .accessibilityElement(children: .combine)
            .accessibilityLabel(Text(verbatim: spoken?.label ?? ""))
            .accessibilityValue(Text(verbatim: spoken?.description ?? ""))
            .accessibilityAddTraits(spoken?.headingLevel == nil ? [] : .isHeader)
        }
      }
      .fixedSize(horizontal: false, vertical: true)
      .padding(.top, row.followsGap ? size * CGFloat(theme.gap) : 0)
      .environment(\.layoutDirection, row.isRightToLeft ? .rightToLeft : .leftToRight)
    }

    @ViewBuilder private var content: some View {
      switch row.content {
      case .codeHeader(let language):
        HStack {
          Text(verbatim: language ?? "").foregroundStyle(Color(theme.quietText))
          Spacer()
          Button(model.presentation.options.translate(.copy)) { copyCode() }
        }
        .padding(.all, size / 2).background(Color(theme.panel))
      case .codeLine:
        text(row.runs.isEmpty ? [Run(" ")] : Array(row.runs)).padding(.horizontal, size / 2)
          .frame(maxWidth: .infinity, alignment: .leading).background(Color(theme.panel))
      case .tableRow:
        VStack(spacing: 0) {
          HStack(alignment: .top, spacing: size) { cells(row.cells) }.padding(.vertical, size / 4)
          Divider()
        }
      case .image(let address):
        AsyncImage(url: URL(string: address)) {
          $0.resizable().scaledToFit()
        } placeholder: {
          text(row.runs)
        }
      case .rule: VStack { Divider() }
      case .card(let card):
        VStack(alignment: .leading) {
          text(row.runs)
          HStack { ForEach(card.actions) { button(for: $0, of: card) } }
        }
        .padding(.all, size / 2).background(Color(theme.panel))
      default: text(row.runs)
      }
    }

    @ViewBuilder private func margin(of container: Presentation.Container) -> some View {
      switch container.kind {
      case .item(_, _, let marker):
        text(row.openedContainers.contains(container) ? [Run(marker)] : [])
          .frame(minWidth: size * CGFloat(theme.indent), alignment: .leading).accessibilityHidden(true)
      case .alert(let alert): bar(theme.alerts[alert] ?? theme.line)
      case .quote, .reasoning, .user, .author(.agent), .author(.subagent): bar(theme.line)
      default: EmptyView()
      }
    }

    private func bar(_ color: ViewTheme.Color) -> some View {
      Color(color).frame(width: 3).padding(.trailing, size * 0.6)
    }

    /// Each row is laid out by itself, so the columns have equal widths.
    private func cells(_ cells: [[Run]]) -> some View {
      ForEach(cells.indices, id: \.self) { column in
        let alignment = row.format.alignments[column]
        text(cells[column])
          .frame(
            maxWidth: .infinity, alignment: alignment == .right ? .trailing : alignment == .center ? .center : .leading)
      }
    }

    private func button(for action: Card.Action, of card: Card) -> some View {
      Button(action.label.withVisibleControls) { onAction(action, card, row.id.message) }.disabled(
        !action.isEnabled || card.takenActions.contains(action.id))
    }

    private func copyCode() {
      guard let index = model.index(of: item), let code = row.containers.last else { return }
      let range = model.presentation.textRange(ofRows: model.presentation.rowRange(of: code, around: index))
      Platform.copy(model.presentation.export(range, as: .plainText))
    }

    private func text(_ runs: some Sequence<Run>) -> Text {
      let format = row.format
      var string = AttributedString()
      for run in runs { string.append(AttributedString(run, look: theme.look(of: run, in: format), size: size)) }
      return Text(string)
    }
  }

  extension AttributedString {
    fileprivate init(_ run: Run, look: ViewTheme.Look, size: CGFloat) {
      let font = Font.system(
        size: size * CGFloat(look.scale), weight: look.isBold ? .semibold : .regular,
        design: look.isMonospaced ? .monospaced : .default)
      var attributes = AttributeContainer()
      attributes.swiftUI.font = look.isItalic ? font.italic() : font
      attributes.swiftUI.foregroundColor = Color(look.color)
      attributes.swiftUI.backgroundColor = look.background.map { Color($0) }
      attributes.swiftUI.baselineOffset = size * CGFloat(look.rise)
      attributes.swiftUI.underlineStyle = look.isUnderlined ? .single : nil
      attributes.swiftUI.strikethroughStyle = look.isStruck ? .single : nil
      attributes.link = run.link.flatMap { URL(string: $0) }
      self.init(run.text, attributes: attributes)
    }
  }
#endif
