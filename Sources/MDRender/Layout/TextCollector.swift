import MDBytes
import StreamMarkdown

/// Gives a leaf's runs their looks, and spells out what a look cannot show.
struct TextCollector: RunSink, Sendable {
  let style: TextStyle
  /// The look of the block.
  var base = Look.plain
  var text = StyledText()
  /// The address of the open link, for which an image in it only stands.
  private var link: Boxed<String>?

  init(style: TextStyle) {
    self.style = style
  }

  mutating func add(_ string: String, in context: RunContext) {
    string.withBytes { bytes in
      let mayHoldPosition = style.linksFiles && bytes.find(UInt8(ascii: ":")) + 1 < bytes.count
      if mayHoldPosition, context.link == nil { addLinkingFiles(bytes, in: context) } else { add(bytes, in: context) }
    }
  }

  /// Text that still grows does not come this way, so half a path is never looked for.
  @inline(never) private mutating func addLinkingFiles(_ bytes: Bytes, in context: RunContext) {
    var start = 0
    while let position = FilePosition(in: bytes, from: start) {
      let address = style.files?.address(ofPath: String(bytes: bytes.part(position.path)))
      add(bytes.part(start..<position.path.lowerBound), in: context)
      add(bytes.part(position.path.lowerBound..<position.end), in: context, linkingTo: address)
      start = position.end
    }
    add(bytes.part(start...), in: context)
  }

  /// Adds a path, which looks the same whether or not its file has an address.
  mutating func add(_ path: Bytes, in context: RunContext, linkingTo address: String?) {
    let link = address.map { StyledText.Link(wrappedValue: $0) }
    text.append(path, look: base.adding(style.look(of: context)), link: link, context: .inlineCode)
  }

  mutating func add(_ bytes: Bytes, in context: RunContext) {
    guard !context.style.isEmpty || context.link != nil else { return text.append(bytes, look: base, context: .prose) }
    add(bytes, in: context, look: style.look(of: context))
  }

  /// Adds a host's run, in which a newline is a break.
  mutating func add(_ run: Run) {
    let context = RunContext(style: run.style, link: run.link)
    let token = run.token.map { style[TerminalTheme.Role($0)] } ?? .plain
    for (index, line) in run.text.split(separator: "\n", omittingEmptySubsequences: false).enumerated() {
      if index > 0 { addBreak(isHard: true) }
      String(line).withBytes { add($0, in: context, look: token.adding(style.look(of: context))) }
    }
  }

  mutating func add(_ formula: Inline.Math, in context: RunContext) {
    var context = context
    let converted = style.node(of: formula).map(UnicodeMath.line)
    if converted == nil { context.style.insert(.code) }
    add(converted ?? formula.tex, in: context)
  }

  private mutating func add(_ bytes: Bytes, in context: RunContext, look: Look) {
    let link = context.link.flatMap { style.hyperlink(to: $0) }.map { StyledText.Link(wrappedValue: $0) }
    let isVerbatim = context.style.contains(.code) || context.link != nil
    text.append(bytes, look: base.adding(look), link: link, context: isVerbatim ? .inlineCode : .prose)
  }

  mutating func addBreak(isHard: Bool) {
    if isHard { text.appendBreak() } else { text.append(" ", look: text.spans.last?.look ?? base) }
  }

  mutating func enter(_ span: Inline) -> Bool {
    switch span {
    // Struck text that looks like any other would say the opposite of what was meant.
    case .strikethrough where style.isPlain: text.append("~~", look: base)
    case .footnoteMark(let label), .footnoteLabel(let label):
      let raised = style.glyphs.isUnicode && label.utf8.allSatisfy { $0.isDigit } ? Script.upper.form(of: label) : nil
      // Two raised numbers side by side would read as one.
      let followsNumber =
        raised != nil && text.bytes.withBytes { String(bytes: $0.suffix(3)) }.last.map("⁰¹²³⁴⁵⁶⁷⁸⁹".contains) == true
      add((followsNumber ? "˒" : "") + (raised ?? "[\(label)]"), in: RunContext(style: .footnote))
      return false
    case .subscript(let content): return enter(content, as: .lower)
    case .superscript(let content): return enter(content, as: .upper)
    case .link(let link): self.link = Boxed(wrappedValue: link.destination)
    case .image(let image) where link != nil:
      if image.content.isEmpty { add("image", in: RunContext(link: link?.wrappedValue)) }
    case .image(let image): add(image.content.isEmpty ? "image" : "image: ", in: RunContext(link: image.destination))
    default: break
    }
    return true
  }

  private mutating func enter(_ content: [Inline], as script: Script) -> Bool {
    // A link or a style within it matters more than its height.
    guard content.count == 1, case .text(let words) = content[0] else { return true }
    add((style.glyphs.isUnicode ? script.form(of: words) : nil) ?? script.spelling(words), in: RunContext())
    return false
  }

  mutating func leave(_ span: Inline) {
    switch span {
    case .strikethrough where style.isPlain: text.append("~~", look: base)
    case .image where link != nil: break
    case .link(let link), .image(let link):
      self.link = nil
      let isClickable = style.hyperlink(to: link.destination) != nil && !link.content.isEmpty
      // A place within the text is nothing that a reader could open.
      guard !isClickable, !link.showsItsAddress, link.content.isEmpty || !link.destination.hasPrefix("#") else {
        return
      }
      text.append(" (\(link.shortDestination))", look: base.adding(style[.label]), context: .inlineCode)
    default: break
    }
  }
}
