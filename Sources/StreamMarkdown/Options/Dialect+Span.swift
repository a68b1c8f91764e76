extension Dialect {
  /// A kind of inline that a host adds, such as a mention or a citation. It is found as ``Inline/custom(_:)``.
  ///
  /// One lies within a line and 400 bytes, and never in code or math. A preview holds it back until it is whole.
  public struct Span: Hashable, Sendable {
    package enum Form: String, Hashable, Sendable {
      case prefixed, delimited, tag
    }

    /// What its ``Inline/Custom`` nodes are called.
    public let name: String
    package let form: Form
    package let opener: String
    package let closer: String

    package init(name: String, form: Form, opener: String, closer: String) {
      self.name = name
      self.form = form
      self.opener = opener
      self.closer = closer
    }

    /// A name after a sign that follows no letter or digit, as in `@some_user`.
    public static func prefixed(_ prefix: String, name: String) -> Span {
      Span(name: name, form: .prefixed, opener: prefix, closer: "")
    }

    /// Text between two signs, as in `【4:0†source】`.
    public static func delimited(_ opener: String, _ closer: String, name: String) -> Span {
      Span(name: name, form: .delimited, opener: opener, closer: closer)
    }

    /// An element with this name: `<cite id="3">text</cite>`, `<cite id="3"/>` or a lone `<cite id="3">`.
    public static func tag(_ name: String) -> Span {
      Span(name: name, form: .tag, opener: "<" + name, closer: "</" + name + ">")
    }
  }
}
