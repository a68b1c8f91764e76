import MDBytes
import StreamMarkdown

/// Gives a leaf's runs their looks, and spells out what a look cannot show.
struct TextCollector: RunSink, Sendable {
  let style: TextStyle
  /// The look of the block.
  var base = Look.plain
  var text = StyledText()

  /// Like `add`, but with no ``Run`` for the three inlines that make up most text.
  mutating func collect(_ inline: Inline) {
    switch inline {
    case .text(let string): return text.append(string, look: base)
    case .code(let string): return text.append(string, look: base.adding(style[.code]), context: .inlineCode)
    case .strong(let content) where content.count == 1:
      if case .text(let string) = content[0] { return text.append(string, look: base.adding(style[.strong])) }
    default: break
    }
    add(inline)
  }

  mutating func add(_ run: Run) {
    text.append(
      run.text, look: base.adding(style.look(of: run)),
      link: run.link.flatMap { style.makesHyperlink(to: $0) ? $0 : nil },
      context: run.style.contains(.code) || run.link != nil ? .inlineCode : .prose)
  }

  mutating func add(_ formula: Inline.Math, as run: Run) {
    var run = run
    let converted = style.node(of: formula).map(UnicodeMath.line)
    if converted == nil { run.style.insert(.code) }
    run.text = converted ?? formula.tex
    add(run)
  }

  mutating func addBreak(isHard: Bool) {
    if isHard { text.appendBreak() } else { text.append(" ", look: text.spans.last?.look ?? base) }
  }

  mutating func enter(_ span: Inline) -> Bool {
    switch span {
    // Struck text that looks like any other would say the opposite of what was meant.
    case .strikethrough where style.isPlain: text.append("~~", look: base)
    case .footnoteMark(let label), .footnoteLabel(let label):
      let raised = style.glyphs.isUnicode && label.utf8.allSatisfy(\.isDigit) ? Script.upper.form(of: label) : nil
      // Two raised numbers side by side would read as one.
      let followsNumber =
        raised != nil && text.bytes.withBytes { String(bytes: $0.suffix(3)) }.last.map("⁰¹²³⁴⁵⁶⁷⁸⁹".contains) == true
      add(Run((followsNumber ? "˒" : "") + (raised ?? "[\(label)]"), style: .footnote))
      return false
    case .subscript(let content): return enter(content, as: .lower)
    case .superscript(let content): return enter(content, as: .upper)
    case .image(let image): add(Run(image.content.isEmpty ? "image" : "image: ", link: image.destination))
    default: break
    }
    return true
  }

  private mutating func enter(_ content: [Inline], as script: Script) -> Bool {
    // A link or a style within it matters more than its height.
    guard content.count == 1, case .text(let words) = content[0] else { return true }
    add(Run((style.glyphs.isUnicode ? script.form(of: words) : nil) ?? script.spelling(words)))
    return false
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
