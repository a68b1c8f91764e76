/// How HTML is written.
public struct HTMLOptions: Sendable {
  /// Which addresses become links, and which images load.
  public var addresses = AddressPolicy()
  /// Passes raw tags, images, control characters and any address, as cmark's `--unsafe` does. For trusted text only.
  public var isUnsafe = false
  #if hasFeature(Embedded)
    /// Nil leaves code uncoloured.
    public var highlighter: BuiltInHighlighter? = BuiltInHighlighter()
  #else
    /// Nil leaves code uncoloured.
    public var highlighter: (any Highlighter)? = BuiltInHighlighter()
  #endif
  /// Whether formulas are converted, or stay as TeX.
  public var math = MathStyle.converted
  /// Whether a Mermaid fence becomes inline SVG once it is closed, with its source folded below.
  public var drawsDiagrams = false
  /// Whether reasoning, and all of a call but its line, are folded away until the reader opens them.
  package var foldsDetails = false
  /// What these return is trusted HTML: the model's text must pass through ``HTMLRenderer/escape(_:)``.
  public var replacements: [BlockReplacement<String>] = []

  /// The defaults, which are safe for untrusted text.
  public init() {}
}
