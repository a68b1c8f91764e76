import StreamMarkdown

/// How text is laid out and styled for a terminal or a pipe.
public struct TextOptions: Sendable {
  /// The columns at which prose wraps. If nil, a painter takes its screen's, and other text is not wrapped.
  public var width: Int?
  /// An upper bound on the width that a painter takes from its screen.
  public var maxWidth: Int?
  /// If nil, the text is plain, with no escape sequence.
  public var colors: ColorDepth?
  /// Its colours and symbols.
  public var theme = TerminalTheme.default
  /// Whether styled text makes OSC 8 links. If not, a link's address follows its label.
  public var usesHyperlinks = true
  /// Which addresses become OSC 8 links.
  public var addresses = AddressPolicy()
  /// If set, a call's file, a relative link and a position such as `src/a.py:12` are OSC 8 links to files that exist.
  public var files: FileLinks?
  /// Nil leaves code uncoloured.
  public var highlighter: (any Highlighter)? = BuiltInHighlighter()
  /// Whether formulas are converted, or stay as TeX.
  public var math = MathStyle.converted
  /// Whether a Mermaid fence becomes a picture once it is closed, if that fits the width.
  public var drawsDiagrams = true
  /// An item keeps its marker, and a row or a cell its place in the table.
  public var replacements: [BlockReplacement<[Run]>] = []

  func width(onScreenOf columns: Int) -> Int { width ?? min(columns, maxWidth ?? columns) }

  /// By default, plain text that is not wrapped.
  public init(width: Int? = nil, colors: ColorDepth? = nil) {
    self.width = width
    self.colors = colors
  }
}
