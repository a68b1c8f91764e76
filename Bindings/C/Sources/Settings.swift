import MDRender
import MDView
import StreamWire

/// What `smd_set` chose.
struct Settings {
  enum Form: String, CaseIterable { case html, plain, ansi, live, markdown, tree, patches, edits }

  static let sizes = 1...10_000

  private(set) var form = Form.html
  private(set) var format = WireFormat.auto
  private var chosen = ReplySettings()
  private var isUnsafe = false
  private var width: Int?
  private var colors: ColorDepth? = .ansi16
  private var usesHyperlinks = true
  private var theme = TerminalTheme.default

  mutating func set(_ option: Option) throws(OptionError) {
    switch option.name {
    case "to": form = try option.choice(of: Form.allCases.map { ($0.rawValue, $0) })
    case "from", "text-at": format = try WireFormat(option)
    case "unsafe": isUnsafe = try option.isOn()
    case "width": width = try Self.width(of: option)
    case "colors":
      colors = try option.choice(of: [("16", .ansi16), ("256", .ansi256), ("truecolor", .trueColor), ("none", nil)])
    case "hyperlinks": usesHyperlinks = try option.isOn()
    case "theme": theme = try Self.theme(of: option)
    default: try chosen.set(option)
    }
  }

  var isText: Bool { [.plain, .ansi, .live].contains(form) }

  var common: ReplySettings {
    var common = chosen
    let passesRawHTML = isUnsafe && [.html, .patches].contains(form)
    if passesRawHTML { common.dialect.rules.subtract([.tags, .markup, .bareCode]) }
    return common
  }

  var htmlOptions: HTMLOptions {
    var options = chosen.htmlOptions
    options.isUnsafe = isUnsafe
    options.drawsDiagrams = chosen.drawsDiagrams ?? false
    return options
  }

  var textOptions: TextOptions {
    var options = TextOptions(width: width, colors: form == .plain ? nil : colors)
    options.theme = theme
    options.drawsDiagrams = chosen.drawsDiagrams ?? (form != .plain)
    options.usesHyperlinks = usesHyperlinks
    options.addresses = chosen.addresses
    options.math = chosen.math
    if !chosen.highlights { options.highlighter = nil }
    return options
  }

  var viewOptions: Presentation.Options {
    var options = Presentation.Options()
    options.addresses = chosen.addresses
    options.math = chosen.math
    options.toolDetail = chosen.toolDetail
    options.showsReasoning = chosen.showsReasoning
    if !chosen.highlights { options.highlighter = nil }
    return options
  }

  private static func width(of option: Option) throws(OptionError) -> Int {
    if let width = Int(option.value), sizes.contains(width) { return width }
    throw option.refusal(expecting: "a number from 1 to \(sizes.upperBound)")
  }

  private static func theme(of option: Option) throws(OptionError) -> TerminalTheme {
    if let theme = TerminalTheme(name: option.value) { return theme }
    guard option.value.contains("{") else {
      throw option.refusal(expecting: "one of \(TerminalTheme.names.joined(separator: ", ")), or a theme's JSON")
    }
    do {
      return try TerminalTheme(json: option.value.utf8)
    } catch {
      throw OptionError(message: "theme: \(error.description)")
    }
  }
}
