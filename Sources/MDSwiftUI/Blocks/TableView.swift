#if canImport(SwiftUI) && !os(tvOS) && !os(watchOS)
  import MDView
  import StreamMarkdown
  import SwiftUI

  /// A table whose cells wrap, and which scrolls sideways if it is still too wide.
  @available(macOS 14, iOS 17, *)
  struct TableView: View {
    let alignments: [Block.Table.Alignment?]
    let items: [PresentationModel.Item]
    let model: PresentationModel
    var styling = Styling()

    var body: some View {
      if let style = styling.appearance.table {
        style(TableBlockConfiguration(alignments: alignments, rows: items.map { cells(of: $0.row) }))
      } else {
        let widths = items.map(\.row).columnWidths
        Sideways {
          VStack(alignment: .leading, spacing: 0) {
            ForEach(items) { line(of: $0.row, widths: widths).spoken(as: $0, in: model) }
          }
        }
      }
    }

    private func cells(of row: Presentation.Row) -> [Text] { row.cells.map { styling.text($0, in: row.format) } }

    private func line(of row: Presentation.Row, widths: [Double]) -> some View {
      let columns = Array(zip(cells(of: row), zip(widths, alignments)).enumerated())
      return HStack(alignment: .top, spacing: styling.size) {
        ForEach(columns, id: \.offset) { column in
          let (cell, (width, alignment)) = column.element
          cell.fixedSize(horizontal: false, vertical: true)
            .frame(width: styling.points(width), alignment: Alignment(column: alignment))
        }
      }
      .padding(.vertical, styling.points(0.3))
      .overlay(alignment: .bottom) { Color(styling.theme.line).frame(height: 1) }
    }
  }

  extension Alignment {
    fileprivate init(column: Block.Table.Alignment?) {
      switch column {
      case .right: self = .trailing
      case .center: self = .center
      default: self = .leading
      }
    }
  }
#endif
