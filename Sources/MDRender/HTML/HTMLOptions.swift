/// How HTML is written.
public struct HTMLOptions: Sendable {
  /// Which addresses become links, and which images load.
  public var addresses = AddressPolicy()
  /// Passes raw tags, images, control characters and any address, as cmark's `--unsafe` does. For trusted text only.
  public var isUnsafe = false
  public var highlighter: (any Highlighter)? = BuiltInHighlighter()
  public var math = MathStyle.converted
  /// What these return is trusted HTML: the host must escape any of the model's text that it uses.
  public var replacements: [BlockReplacement<String>] = []

  public init() {}
}
