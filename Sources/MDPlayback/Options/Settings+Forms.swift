import MDRender
import MDView
import StreamMarkdown

/// The options of the forms that a web page has no use for.
package struct TextSettings: Sendable {
  package var block: CodeChoice?
  package var width: Int?
  package var maxWidth: Int?
  /// Whether to style text, whatever the destination says.
  package var isStyled: Bool?
  /// Set if a depth was chosen, or none.
  package var colors: ColorDepth??
  package var usesHyperlinks: Bool?
  package var theme: TerminalTheme?
}

extension Settings {
  /// The form that the options ask for or imply, if any.
  package var impliedForm: FormName? { form ?? (isStandalone ? .html : text.block == nil ? nil : .code) }

  /// Takes out the choice of a block, for a copy beside the output. It then neither implies a form nor needs one.
  package mutating func takeBlock() -> CodeChoice? {
    demands.removeAll { $0.name == "block" }
    return text.block.take()
  }

  /// The same with all that follows from the destination, and the form to write there.
  ///
  /// - Parameters:
  ///   - title: That of a standalone page.
  ///   - spelling: Gives an option's name as the user writes it.
  /// - Throws: If that form cannot honour an option that was given.
  package func settled(
    for destination: Destination, title: String = "Answer", spelling: (String) -> String = { "'\($0)'" }
  ) throws(OptionError) -> (settings: Settings, form: any Form) {
    var settings = self
    let name = impliedForm ?? (destination.wantsStyles(if: text.isStyled) ? .ansi : .plain)
    try refuseDemands(beyond: name, spelling: spelling)
    let isText = FormName.text.contains(name)
    settings.form = name
    settings.isStandalone = isStandalone && name == .html
    settings.foldsReasoning = settings.isStandalone && reasoning == nil
    settings.foldsCalls = settings.isStandalone && !isToolDetailChosen
    settings.reasoning = reasoning ?? (destination.isTerminal && isText ? .show : .hide)
    let passesRawHTML = isUnsafe && FormName.pages.contains(name)
    if passesRawHTML, addresses.hosts != nil {
      throw OptionError("\(spelling("unsafe")) lets any address pass, so it cannot honour \(spelling("link-hosts"))")
    }
    if passesRawHTML { settings.dialect.rules.subtract([.tags, .markup, .bareCode]) }
    let form = settings.makeForm(name, for: destination, title: title)
    return (settings, passesRawHTML && destination.isTerminal ? InertForm(form) : form)
  }

  private func makeForm(_ name: FormName, for destination: Destination, title: String) -> any Form {
    switch name {
    case .ansi, .plain, .live: return TextForm(settings: self, destination: destination)
    case .html where isStandalone: return PageForm(settings: self, title: title)
    case .html:
      return RendererForm(settings: self, manner: .waitsForDefinitions) { _ in HTMLRenderer(options: htmlOptions) }
    case .markdown: return RendererForm(markdownShowingControls: destination.isTerminal)
    case .tree: return RendererForm(settings: self, manner: .waitsForDefinitions) { _ in TreeRenderer() }
    case .patches: return RendererForm(patchesWith: self, options: htmlOptions)
    case .edits: return EditForm(options: viewOptions)
    case .code: return CodeForm(choice: text.block, showsControls: destination.isTerminal)
    }
  }

  func textOptions(for capabilities: Capabilities) -> TextOptions {
    let hasColors = form != .plain && text.isStyled != false
    var options = TextOptions(width: text.width, colors: hasColors ? text.colors ?? capabilities.colorDepth : nil)
    options.maxWidth = text.maxWidth
    options.theme = text.theme ?? .default
    let isColorChosen = text.isStyled != nil || text.colors != nil
    if capabilities.forbidsColor, !isColorChosen { options.theme = options.theme.withoutColor }
    options.usesHyperlinks = text.usesHyperlinks ?? capabilities.hasHyperlinks
    options.addresses = addresses
    options.math = math
    options.drawsDiagrams = drawsDiagrams ?? (form != .plain)
    if !highlights { options.highlighter = nil }
    return options
  }

  private var viewOptions: Presentation.Options {
    var options = Presentation.Options()
    options.status = .never
    options.addresses = addresses
    options.math = math
    options.toolDetail = toolDetail
    options.showsReasoning = reasoning == .show
    if !highlights { options.highlighter = nil }
    return options
  }
}
