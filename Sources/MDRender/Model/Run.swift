import StreamMarkdown

/// A piece of text with one meaning throughout. What it looks like is up to the theme or the host.
public struct Run: Hashable, Sendable {
  public struct Style: OptionSet, Hashable, Sendable {
    public let rawValue: UInt32

    public init(rawValue: UInt32) {
      self.rawValue = rawValue
    }

    public static let emphasis = Style(rawValue: 1 << 0)
    public static let strong = Style(rawValue: 1 << 1)
    public static let strikethrough = Style(rawValue: 1 << 2)
    public static let code = Style(rawValue: 1 << 3)
    /// The description of an image, whose address is the run's ``Run/link``.
    public static let image = Style(rawValue: 1 << 4)
    /// An HTML tag, to be shown as text.
    public static let markup = Style(rawValue: 1 << 5)
  }

  public var text: String
  public var style: Style
  public var link: String?

  public init(_ text: String, style: Style = [], link: String? = nil) {
    self.text = text
    self.style = style
    self.link = link
  }
}
