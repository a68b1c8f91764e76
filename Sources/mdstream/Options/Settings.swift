import MDChat
import MDRender
import MDView
import StreamMarkdown
import StreamWire

/// What the options chose. Nil leaves a choice to where the input comes from and the output goes.
struct Settings {
  enum Request { case render, help, version, manual(Manual) }

  enum Form: String, CaseIterable { case ansi, plain, html, markdown, tree, patches, edits, code }

  enum Reasoning { case show, hide, fold }

  enum LineJoining {
    case never, always
    /// From the settings file, where it must not reach a model's stream.
    case inMarkdownFiles
  }

  var request = Request.render
  var paths: [String] = []
  var form: Form?
  var format = WireFormat.auto
  var dialect = Dialect.chat
  var width: Int?
  var usesColor: Bool?
  var pace: RevealPace?
  var reasoning: Reasoning?
  var drawsDiagrams: Bool?
  var maxWidth: Int?
  var block: CodeChoice?
  var copies = false
  var usesPager = false
  var lineJoining = LineJoining.never
  var readsSettingsFile = true
  /// The program of `--run`, with its arguments.
  var program: [String] = []
  var toolDetail = Reply.ToolDetail.line
  var themeName: String?
  var theme: TerminalTheme?
  var math = MathStyle.converted
  var isStandalone = false
  var highlights = true
  var isUnsafe = false
  var savePath: String?
  var chunkSize: Int?
  var showsStatistics = false
  var pointer: String?
  var check = CheckSettings()
}

extension Settings {
  /// Takes `--name value` and `--name=value`. After `--`, everything is a path.
  mutating func apply(_ arguments: [String], options: [Option]) throws(CommandError) {
    var rest = arguments[...]
    while let argument = rest.popFirst() {
      if argument == "--" {
        paths += rest
        return
      }
      guard argument.hasPrefix("-"), argument != "-" else {
        paths.append(argument)
        continue
      }
      let name = String(argument.prefix { $0 != "=" })
      let attached = name == argument ? nil : String(argument.dropFirst(name.count + 1))
      let option = try Self.option(named: name, in: options)
      guard option.value != nil || attached == nil else { throw CommandError("\(name) takes no value") }
      guard let value = option.value == nil ? "" : attached ?? rest.popFirst() else {
        throw CommandError("\(name) needs a value: \(option.expectation)")
      }
      guard !option.takesRest else {
        program = [value] + rest
        return
      }
      guard option.apply(&self, value) else {
        let hint = value.nearest(in: option.choices).map { "; did you mean '\($0)'?" } ?? ""
        throw CommandError("\(name) takes \(option.expectation), not '\(value)'\(hint)")
      }
    }
  }

  private static func option(named name: String, in options: [Option]) throws(CommandError) -> Option {
    if let option = options.first(where: { $0.name == name || $0.shortName == name }) { return option }
    let hint = name.nearest(in: options.map(\.name)).map { "did you mean '\($0)'?" } ?? "see --help"
    throw CommandError("unknown option '\(name)'; \(hint)")
  }
}

extension Settings {
  /// Settles what follows from several options, or from the environment.
  func resolved() throws(CommandError) -> Settings {
    var settings = self
    if isStandalone {
      guard form ?? .html == .html else { throw CommandError("--standalone writes HTML, so it needs '--to html'") }
      settings.form = .html
    }
    if isUnsafe, form == .html || form == .patches || isStandalone {
      settings.dialect.rules.subtract([.tags, .markup, .bareCode])
    }
    if block != nil, !copies {
      guard form ?? .code == .code else { throw CommandError("--block picks code, so it needs '--to code' or --copy") }
      settings.form = .code
    }
    guard program.isEmpty || paths.isEmpty else { throw CommandError("--run takes the place of files, so give none") }
    if let savePath {
      try File.refuseToOverwrite(
        inputPaths + [themeName, SettingsFile.path].compactMap(\.self), at: savePath, for: "--save")
    }
    let variable = Platform.environment("MDSTREAM_THEME")
    do {
      settings.theme = try (themeName ?? variable).map { name throws(CommandError) in
        try TerminalTheme(nameOrPath: name)
      }
    } catch {
      throw themeName == nil ? CommandError("MDSTREAM_THEME: \(error.message)") : error
    }
    return settings
  }

  var inputPaths: [String] { paths.isEmpty ? ["-"] : paths }

  /// The settings for one input.
  func reading(_ path: String) -> Settings {
    var settings = self
    let isMarkdownFile = [".md", ".markdown"].contains(where: path.lowercased().hasSuffix)
    if lineJoining == .always || (lineJoining == .inMarkdownFiles && isMarkdownFile) {
      settings.dialect.rules.remove(.lineBreaks)
    }
    return settings
  }

  var textOptions: TextOptions {
    var options = TextOptions(width: width)
    options.maxWidth = maxWidth
    options.theme = theme ?? .default
    if usesColor == nil, Capabilities.forbidsColor { options.theme = options.theme.withoutColor }
    options.math = math
    options.usesHyperlinks = Capabilities.hasHyperlinks
    if !highlights { options.highlighter = nil }
    return options
  }

  var viewOptions: Presentation.Options {
    var options = Presentation.Options()
    options.math = math
    options.toolDetail = toolDetail
    options.showsReasoning = reasoning == .show
    if !highlights { options.highlighter = nil }
    return options
  }

  var htmlOptions: HTMLOptions {
    var options = HTMLOptions()
    options.isUnsafe = isUnsafe
    options.drawsDiagrams = drawsDiagrams ?? isStandalone
    options.math = math
    if !highlights { options.highlighter = nil }
    return options
  }
}
