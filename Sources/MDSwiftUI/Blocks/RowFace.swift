#if canImport(SwiftUI) && !os(tvOS) && !os(watchOS)
  import Foundation
  import MDView
  import SwiftUI

  /// A row that has no controls: a diagram, a formula, an image, a rule or text.
  @available(macOS 14, iOS 17, *)
  struct RowFace: View {
    let row: Presentation.Row
    var styling = Styling()

    var body: some View {
      if let drawing = row.drawing {
        DiagramView(drawing: drawing)
      } else if let formula = row.formula {
        FormulaView(formula: formula)
      } else if case .image(let address) = row.content {
        AsyncImage(url: URL(string: address)) {
          $0.resizable().scaledToFit()
        } placeholder: {
          styling.text(of: row)
        }
        .accessibilityLabel(Text(verbatim: row.text))
      } else if row.content == .rule {
        Color(styling.theme.line).frame(height: 1)
      } else {
        styling.text(of: row)
      }
    }
  }
#endif
