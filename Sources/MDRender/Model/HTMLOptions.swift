import MDDiagram
import StreamMarkdown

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
  /// Set for the web component, whose HTML says more than cmark's.
  package var annotation: Annotation?
  #if hasFeature(Embedded)
    /// Gives the SVG of a Mermaid fence. The web component loads that code only when it needs it.
    package var svg: @Sendable (Block) -> String? = { _ in nil }
  #else
    package var svg: @Sendable (Block) -> String? = { $0.diagram?.svg }
  #endif
  /// What these return is trusted HTML: the model's text must pass through ``HTMLRenderer/escape(_:)``.
  public var replacements: [BlockReplacement<String>] = []

  /// The defaults, which are safe for untrusted text.
  public init() {}
}

extension HTMLOptions {
  package struct Annotation: Sendable {
    /// Tells the footnotes of one answer from those of the others on a page.
    package var idPrefix = "answer"
    /// Whether `[text](cite:3)` is a citation, since the page has a renderer for it.
    package var readsCiteLinks = false

    package init() {}
  }
}
