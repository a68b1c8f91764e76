#if canImport(SwiftUI) && !os(tvOS) && !os(watchOS)
  import Foundation
  import MDChat
  import MDView
  import SwiftUI

  /// One row, without its containers. It alone observes the row's words.
  @available(macOS 14, iOS 17, *)
  struct RowView: View {
    @Bindable var item: PresentationModel.Item
    let model: PresentationModel
    var styling = Styling()
    @Environment(\.markdownActions) var actions

    private var row: Presentation.Row { item.row }

    var body: some View {
      if let own = styling.appearance.replacement?(row) {
        own
      } else {
        content
          .fixedSize(horizontal: false, vertical: true)
          .frame(maxWidth: hugsItsText ? nil : .infinity, alignment: .leading)
          .environment(\.layoutDirection, row.isRightToLeft ? .rightToLeft : .leftToRight)
      }
    }

    /// The user's bubble is no wider than its words.
    private var hugsItsText: Bool { row.format.author == nil }

    /// A row with controls is not made one element, so that a screen reader reaches each.
    @ViewBuilder private var content: some View {
      switch row.content {
      case .card(let card):
        CardView(card: card, form: $item.form, options: model.presentation.options) {
          actions.submit(Actions.Press(submission: $0, card: card, form: item.form, reply: row.id.message))
        }
      case .status: status
      case .delivery: status.frame(maxWidth: .infinity, alignment: .trailing)
      case .toolCall(let call):
        if let view = styling.appearance.toolCall {
          view(ToolCallConfiguration(call: call, text: styling.text(of: row)))
        } else {
          styling.text(of: row).spoken(as: item, in: model)
        }
      default: RowFace(row: row).spoken(as: item, in: model)
      }
    }

    private var status: some View {
      HStack {
        if row.state == .growing { ProgressView().controlSize(.small).accessibilityHidden(true) }
        if !row.runs.isEmpty { styling.text(of: row) }
        ControlBar(item: item, model: model)
      }
      .padding(.top, styling.points(0.3))
    }
  }
#endif
