import StreamMarkdown

/// Gives a leaf's runs their looks, and spells out what a look cannot show.
struct TextCollector: RunSink, Sendable {
  let style: TextStyle
  /// The look of the block.
  var base = Look.plain
  var text = StyledText()

  mutating func add(_ run: Run) {
    text.append(
      run.text, look: base.adding(style.look(of: run)),
      link: run.link.flatMap { style.makesHyperlink(to: $0) ? $0 : nil },
      context: run.style.contains(.code) || run.link != nil ? .inlineCode : .prose)
  }

  mutating func addBreak(isHard: Bool) {
    if isHard { text.appendBreak() } else { text.append(" ", look: text.spans.last?.look ?? base) }
  }

  mutating func enter(_ span: Inline) -> Bool {
    switch span {
    // Struck text that looks like any other would say the opposite of what was meant.
    case .strikethrough where style.isPlain: text.append("~~", look: base)
    case .image(let image): add(Run(image.content.isEmpty ? "image" : "image: ", link: image.destination))
    default: break
    }
    return true
  }

  mutating func leave(_ span: Inline) {
    switch span {
    case .strikethrough where style.isPlain: text.append("~~", look: base)
    case .link(let link), .image(let link):
      let isClickable = style.makesHyperlink(to: link.destination) && !link.content.isEmpty
      guard !isClickable, !link.showsItsAddress else { return }
      text.append(" (\(link.shortDestination))", look: base.adding(style[.label]), context: .inlineCode)
    default: break
    }
  }
}
