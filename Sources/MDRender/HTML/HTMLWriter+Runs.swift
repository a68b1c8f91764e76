import MDBytes
import StreamMarkdown

extension HTMLWriter: RunSink {
  mutating func add(_ text: String, in context: RunContext) {
    if context.style.contains(.markup), options.isUnsafe { return markup.add(trusted: text) }
    let isProse = context.style.isDisjoint(with: [.code, .markup, .footnote, .keyboard])
    if isAnnotated, isProse { return text.withBytes { add(prose: $0) } }
    markup.add(text: text, in: context.style.contains(.code) ? .code : .source)
  }

  mutating func add(_ formula: Inline.Math, in context: RunContext) {
    markup.add(formula, style: options.math)
  }

  mutating func addBreak(isHard: Bool) {
    markup.add(isHard ? "<br />\n" : "\n")
  }

  mutating func enter(_ span: Inline) -> Bool {
    var hasTag = true
    switch span {
    case .code: markup.add("<code>")
    case .emphasis: markup.add("<em>")
    case .strong:
      if cmarkMergesNestedStrong, case .strong = spans.last?.inline { hasTag = false } else { markup.add("<strong>") }
    case .strikethrough: markup.add("<del>")
    case .subscript: markup.add("<sub>")
    case .superscript: markup.add("<sup>")
    case .keyboard: markup.add("<kbd>")
    case .footnoteMark(let label) where isAnnotated && !isInLink:
      add(footnoteMark: label)
      return false
    case .footnoteLabel(let label) where isAnnotated: open(footnoteLabel: label)
    case .footnoteMark: markup.add("<sup class=\"footnote-ref\">")
    case .footnoteLabel: markup.add("<sup class=\"footnote-label\">")
    case .link(let link): hasTag = openLink(link)
    case .image(let image) where options.isUnsafe || options.addresses.allowsImage(at: image.destination):
      addImage(image, description: span.plainText)
      return false
    case .image(let image):
      hasTag = openLink(image)
      if image.content.isEmpty { markup.add("image") }
    default: hasTag = false
    }
    spans.append((span, hasTag))
    return true
  }

  mutating func leave(_ span: Inline) {
    addClosing(of: span, hasTag: spans.removeLast().hasTag)
  }

  mutating func addClosing(of span: Inline, hasTag: Bool) {
    switch span {
    case .link(let link), .image(let link):
      if hasTag { markup.add("</a>") } else { showAddress(of: link) }
    case .code: markup.add("</code>")
    case .emphasis: markup.add("</em>")
    case .strong: if hasTag { markup.add("</strong>") }
    case .strikethrough: markup.add("</del>")
    case .subscript: markup.add("</sub>")
    case .superscript, .footnoteMark, .footnoteLabel: markup.add("</sup>")
    case .keyboard: markup.add("</kbd>")
    default: break
    }
  }

  var isInLink: Bool {
    spans.contains { span in
      switch span.inline {
      case .link, .image: span.hasTag
      default: false
      }
    }
  }

  /// Returns false if the address may not be a link here.
  private mutating func openLink(_ link: Inline.Link) -> Bool {
    let isCited = isAnnotated && isCiteLink(link)
    let isAllowed = isCited || options.addresses.allowsLink(to: link.destination)
    guard options.isUnsafe || (isAllowed && !isInLink) else { return false }
    markup.add("<a href=\"")
    markup.add(address: link.destination)
    addTitle(of: link)
    markup.add("\"")
    if isAnnotated, link.isCitation || isCited { markup.add(" class=\"citation\"") }
    markup.add(">")
    return true
  }

  /// A refused address is still part of the answer.
  private mutating func showAddress(of link: Inline.Link) {
    guard !isInLink, !link.showsItsAddress else { return }
    markup.add(text: " (\(link.shortDestination))", in: .inlineCode)
  }

  private mutating func addImage(_ image: Inline.Link, description: String) {
    markup.add("<img src=\"")
    markup.add(address: image.destination)
    markup.add("\" alt=\"")
    markup.add(text: description)
    addTitle(of: image)
    markup.add("\" />")
  }

  private mutating func addTitle(of link: Inline.Link) {
    guard !link.title.isEmpty else { return }
    markup.add("\" title=\"")
    markup.add(text: link.title)
  }
}
