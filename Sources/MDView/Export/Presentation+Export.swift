import MDRender
import StreamMarkdown

extension Presentation {
  /// The forms in which a selection can be copied.
  @nonexhaustive
  public enum ExportForm: Hashable, Sendable {
    /// Balanced: each span, list, table and fence that the selection cuts is opened and closed.
    case markdown
    /// With markers and indents. Code is as it was written.
    case plainText
    case html
    /// The table rows in the selection, with a tab between cells.
    case tsv
  }

  /// A range of the text storage, in UTF-16 offsets. For some rows, pass their ``textRange(ofRows:)``.
  ///
  /// A formula, a mark, a host's span or a character that the range cuts is taken whole.
  /// Markdown is written to read the same in `dialect`, which should be the one that the text was read in.
  public func export(_ range: Range<Int>, as form: ExportForm, dialect: Dialect = .chat) -> String {
    export(Selection(range, in: withoutHighlights), as: form, dialect: dialect)
  }

  /// The answer of a reply alone, without its reasoning, calls, cards, sources and status. Or the text of a prompt.
  public func export(message id: String, as form: ExportForm, dialect: Dialect = .chat) -> String {
    export(Selection(answerOf: id, in: withoutHighlights), as: form, dialect: dialect)
  }

  private var withoutHighlights: Presentation {
    var plain = self
    plain.highlights = Highlights()
    return plain
  }

  private func export(_ selection: Selection, as form: ExportForm, dialect: Dialect) -> String {
    switch form {
    case .markdown: return MarkdownWriter.markdown(of: selection, reader: RunReader(dialect: dialect, options: options))
    case .plainText: return selection.plainText
    case .tsv: return selection.tsv
    case .html:
      var html = HTMLOptions()
      html.addresses = options.addresses
      html.highlighter = options.highlighter
      html.math = options.math
      var renderer = HTMLRenderer(options: html)
      return renderer.render(
        MarkdownStream(parsing: export(selection, as: .markdown, dialect: dialect), dialect: dialect))
    }
  }
}
