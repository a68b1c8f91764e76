#if canImport(SwiftUI) && !os(tvOS) && !os(watchOS)
  import MDView
  import SwiftUI

  /// A code block as one text, so that a selection can span its lines. It scrolls sideways, and does not wrap.
  @available(macOS 14, iOS 17, *)
  struct CodeBlockView: View {
    let language: String?
    let items: [PresentationModel.Item]
    let model: PresentationModel
    var styling = Styling()

    var body: some View {
      let rows = items.map(\.row)
      if let header = rows.first {
        let block = CodeBlockConfiguration(
          language: language, text: styling.text(rows.codeRuns, in: header.format),
          isComplete: header.state != .growing,
          copy: { Platform.copy(model.export(items, as: .plainText)) })
        if let style = styling.appearance.code { style(block) } else { panel(of: block) }
      }
    }

    private func panel(of block: CodeBlockConfiguration) -> some View {
      let translate = model.presentation.options.translate
      return VStack(alignment: .leading, spacing: styling.points(0.4)) {
        HStack {
          Text(verbatim: language ?? translate(.code(language: nil)))
            .foregroundStyle(Color(styling.theme.quietText))
            .accessibilityLabel(Text(verbatim: translate(.code(language: language))))
          Spacer()
          Button(translate(.copy)) { block.copy() }.buttonStyle(.borderless)
        }
        Sideways { block.text.fixedSize(horizontal: true, vertical: true) }
      }
      .padding(.all, styling.points(0.7))
      .background { styling.surface(styling.theme.panel) }
      .environment(\.layoutDirection, .leftToRight)
    }
  }
#endif
