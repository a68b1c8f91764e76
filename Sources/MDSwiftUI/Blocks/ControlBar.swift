#if canImport(SwiftUI) && !os(tvOS) && !os(watchOS)
  import MDView
  import SwiftUI

  /// The buttons that a row offers for its message.
  @available(macOS 14, iOS 17, *)
  struct ControlBar: View {
    let item: PresentationModel.Item
    let model: PresentationModel
    var styling = Styling()
    @Environment(\.markdownActions) var actions

    var body: some View {
      // Reading the row is what draws the bar again when its message ends.
      let version = item.row.version
      let translate = model.presentation.options.translate
      if let perform = actions.perform, let index = model.index(of: item) {
        HStack(spacing: 0) {
          ForEach(model.presentation.controls(ofRowAt: index)) { control in
            if control.id == .nextVersion, let version {
              Text(verbatim: translate(.outOf(String(version.index + 1), version.count)))
            }
            Button {
              perform(control)
            } label: {
              Image(systemName: control.id.symbol).padding(.all, styling.points(0.6))
            }
            .disabled(!control.isEnabled)
            .accessibilityLabel(Text(verbatim: translate(control.phrase)))
          }
        }
        .buttonStyle(.borderless)
        .tint(Color(styling.theme.quietText))
      }
    }
  }

  extension Presentation.Control.Kind {
    fileprivate var symbol: String {
      switch self {
      case .copy: "doc.on.doc"
      case .previousVersion: "chevron.backward"
      case .nextVersion: "chevron.forward"
      default: "arrow.clockwise"
      }
    }
  }
#endif
