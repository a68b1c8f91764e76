import StreamMarkdown

/// The options, resolved once. A class, so that a draft's copy of the layout does not copy them.
final class TextStyle: Sendable {
  let options: TextOptions
  let glyphs: Glyphs
  let isPlain: Bool
  let hasReplacements: Bool
  /// Nil unless there are hyperlinks.
  let files: FileLinks?
  let linksFiles: Bool
  let codeShade: Color?
  private let looks: [Look]

  init(_ options: TextOptions) {
    self.options = options
    glyphs = options.theme.glyphs
    isPlain = options.colors == nil
    hasReplacements = !options.replacements.isEmpty
    files = !isPlain && options.usesHyperlinks ? options.files : nil
    linksFiles = files != nil
    codeShade = options.colors.flatMap { options.theme.codeShade?.fittedAsBackground(to: $0) }
    looks = options.theme.looks.map { look in
      options.colors.map { Look(look.color?.fitted(to: $0), look.traits) } ?? .plain
    }
  }

  /// Nil if the formula is to be shown as TeX.
  func node(of formula: Inline.Math) -> MathNode? {
    options.math == .converted && glyphs.isUnicode ? MathNode(formula) : nil
  }

  /// Spares the usual item a copy of the glyphs.
  func marker(of item: Block.Item, depth: Int) -> String {
    item.number == nil && item.isChecked == nil
      ? glyphs.bullets[depth % glyphs.bullets.count] : glyphs.marker(of: item, depth: depth)
  }

  subscript(role: TerminalTheme.Role) -> Look { looks[role.rawValue] }

  func look(of token: CodeToken?, over base: Look) -> Look {
    token.map { base.adding(self[TerminalTheme.Role($0.kind)]) } ?? base
  }

  func look(of context: RunContext) -> Look {
    var look = Look.plain
    for index in Self.roles.indices where context.style.contains(Self.roles[index].0) {
      look = look.adding(self[Self.roles[index].1])
    }
    return context.link == nil ? look : look.adding(self[.link])
  }

  /// Where a click on a link leads, if it can be an OSC 8 link.
  func hyperlink(to address: String) -> String? {
    guard !isPlain, options.usesHyperlinks, address.utf8.count <= LineBreaker.addressLimit else { return nil }
    if AddressPolicy.isAbsolute(address), options.addresses.allowsLink(to: address) { return address }
    return files?.address(ofLink: address, under: options.addresses)
  }

  private static let roles: [(Run.Style, TerminalTheme.Role)] = [
    (.emphasis, .emphasis), (.strong, .strong), (.strikethrough, .strikethrough), (.code, .code), (.math, .math),
    (.keyboard, .key), (.footnote, .footnote), (.marker, .marker),
  ]
}
