import MDPlayback
import MDRender

/// What the arguments chose.
struct CommandSettings {
  enum Request { case render, help, version, manual(Manual) }

  var request = Request.render
  var paths: [String] = []
  var playback = Settings()
  var check = CheckSettings()
  var selection = Selection()
  var follows = false
  var copies = false
  var usesPager = false
  var readsSettingsFile = true
  /// The program of `--run`, with its arguments.
  var program: [String] = []
  var themeName: String?
  var savePath: String?
  var showsStatistics = false

  var inputPaths: [String] { paths.isEmpty ? ["-"] : paths }

  /// Takes `--name value` and `--name=value`. After `--`, everything is a path.
  mutating func apply(_ arguments: [String], flags: [Flag]) throws(CommandError) {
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
      let name = argument == "-h" ? "--help" : String(argument.prefix { $0 != "=" })
      let attached = argument.firstIndex(of: "=").map { String(argument[$0...].dropFirst()) }
      let flag = try Self.flag(named: name, in: flags)
      guard flag.placeholder != nil || attached == nil else { throw CommandError("\(name) takes no value") }
      let position = name == "--" + flag.name ? "on" : "off"
      guard let value = flag.placeholder == nil ? position : attached ?? rest.popFirst() else {
        throw CommandError("\(name) needs a value: \(flag.expectation)")
      }
      if case .rest = flag.kind {
        program = [value] + rest
        return
      }
      try set(flag, spelled: name, to: value)
    }
  }

  /// Takes from the settings file all that the arguments, which it has had, leave open.
  mutating func fillIn(from file: CommandSettings, under arguments: [String]) throws(CommandError) {
    var given = playback
    self = file
    try apply(arguments, flags: Flag.rendering)
    if copies { _ = given.takeBlock() }
    playback.form = given.impliedForm ?? playback.form
  }

  /// Refuses what cannot go together, and loads the theme.
  mutating func resolve() throws(CommandError) {
    guard program.isEmpty || paths.isEmpty else { throw CommandError("--run takes the place of files, so give none") }
    let picksParts = selection.needsConversations || selection.view == .outline || follows
    guard program.isEmpty || !picksParts else { throw CommandError("--run has no file to list, follow or pick from") }
    guard !follows || paths.count <= 1 else { throw CommandError("--follow takes one file") }
    let writesText = playback.impliedForm.map(FormName.text.contains) ?? true
    guard selection.view != .list || writesText else { throw CommandError("--list writes text, and no other form") }
    let waitsForEnd = selection.turns == .last || selection.view != .messages
    guard !follows || !waitsForEnd else {
      throw CommandError("--list, --toc and '--turn last' wait for the end of the file, which --follow never reaches")
    }
    if let savePath {
      try File.refuseToOverwrite(
        inputPaths + [themeName, SettingsFile.path].compactMap(\.self), at: savePath, for: "--save")
    }
    guard let name = themeName ?? Platform.environment("MDSTREAM_THEME") else { return }
    do {
      playback.text.theme = try TerminalTheme(nameOrPath: name)
    } catch {
      throw themeName == nil ? CommandError("MDSTREAM_THEME: \(error.message)") : error
    }
  }

  private mutating func set(_ flag: Flag, spelled name: String, to value: String) throws(CommandError) {
    do {
      try flag.apply(value, to: &self, spelled: name)
    } catch {
      throw CommandError(error.message + (value.nearest(in: flag.choices).map { "; did you mean '\($0)'?" } ?? ""))
    }
  }

  private static func flag(named name: String, in flags: [Flag]) throws(CommandError) -> Flag {
    if let flag = flags.first(where: { $0.spellings.contains(name) }) { return flag }
    let hint = name.nearest(in: flags.flatMap(\.spellings)).map { "did you mean '\($0)'?" } ?? "see --help"
    throw CommandError("unknown option '\(name)'; \(hint)")
  }
}
