import StreamMarkdown

/// The spans that a piece of text lies in.
package struct RunContext: Sendable {
  package var style: Run.Style = []
  package var link: String?
  package var imageAddress: String?

  package init(style: Run.Style = [], link: String? = nil) {
    self.style = style
    self.link = link
  }

  /// The context of what `inline` holds.
  package func entering(_ inline: Inline) -> RunContext {
    var inner = self
    switch inline {
    case .text, .softBreak, .lineBreak, .custom: break
    case .code: inner.style.insert(.code)
    case .html: inner.style.insert(.markup)
    case .math: inner.style.insert(.math)
    case .footnoteMark, .footnoteLabel: inner.style.insert(.footnote)
    case .subscript: inner.style.insert(.subscript)
    case .superscript: inner.style.insert(.superscript)
    case .keyboard: inner.style.insert(.keyboard)
    case .emphasis: inner.style.insert(.emphasis)
    case .strong: inner.style.insert(.strong)
    case .strikethrough: inner.style.insert(.strikethrough)
    case .link(let link): inner.link = link.destination
    case .image(let image):
      inner.style.insert(.image)
      inner.link = link ?? image.destination
      inner.imageAddress = image.destination
    }
    return inner
  }
}

/// Takes a leaf's text as runs. It also hears where each span starts and ends, which markup needs.
package protocol RunSink {
  /// Returns false if the sink has dealt with the whole span.
  mutating func enter(_ span: Inline) -> Bool
  mutating func leave(_ span: Inline)
  mutating func add(_ text: String, in context: RunContext)
  mutating func add(_ formula: Inline.Math, in context: RunContext)
  mutating func addBreak(isHard: Bool)
}

extension RunSink {
  package mutating func add(_ inline: Inline, within outer: RunContext = RunContext()) {
    switch inline {
    case .text(let text): add(text, in: outer)
    case .softBreak: addBreak(isHard: false)
    case .lineBreak: addBreak(isHard: true)
    case .math(let formula): add(formula, in: outer.entering(inline))
    case .code(let text), .html(let text), .footnoteMark(let text), .footnoteLabel(let text):
      guard enter(inline) else { return }
      add(text, in: outer.entering(inline))
      leave(inline)
    case .custom(let span):
      guard enter(inline) else { return }
      add(span.source, in: outer)
      leave(inline)
    default:
      guard enter(inline) else { return }
      let context = outer.entering(inline)
      for child in inline.children { add(child, within: context) }
      leave(inline)
    }
  }
}
