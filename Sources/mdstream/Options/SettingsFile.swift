import MDPlayback
import MDRender
import StreamWire

/// The user's usual options, one to a line.
enum SettingsFile {
  private static let sizeLimit = 1 << 20
  /// These make sense only for one run.
  private static let refused = ["--run", "--save", "--help", "-h", "--version", "--generate", "--no-config"]

  static var path: String? {
    let folder = Platform.environment("XDG_CONFIG_HOME") ?? Platform.environment("HOME").map { $0 + "/.config" }
    return folder.map { $0 + "/mdstream/config" }
  }

  static func read() throws(CommandError) -> CommandSettings {
    var settings = CommandSettings()
    guard let path, Platform.facts(atPath: path) != nil else { return settings }
    let text = String(savedAs: try File(path, forWriting: false).readAll(limit: sizeLimit))
    for (number, line) in zip(1..., text.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline)) {
      do {
        try apply(line, to: &settings)
      } catch {
        throw CommandError("\(path), line \(number): \(error.message)")
      }
    }
    // These are defaults for whichever forms can honour them.
    settings.playback.demands = []
    if Platform.environment("MDSTREAM_THEME") != nil { settings.themeName = nil }
    return settings
  }

  private static func apply(_ line: Substring, to settings: inout CommandSettings) throws(CommandError) {
    let words = line.split(whereSeparator: \.isWhitespace).prefix { !$0.hasPrefix("#") }
    guard let first = words.first, let last = words.last else { return }
    let name = String(first.prefix { $0 != "=" })
    guard name.hasPrefix("-"), name != "--", name != "-" else {
      throw CommandError("a line holds one option, such as '--width 80', not '\(name)'")
    }
    guard !refused.contains(name) else { throw CommandError("\(name) belongs on the command line") }
    let rest = line[first.startIndex..<last.endIndex].dropFirst(name.count).drop { $0.isWhitespace || $0 == "=" }
    try settings.apply([rest.isEmpty ? name : "\(name)=\(unquoted(rest))"], flags: Flag.rendering)
    if name == "--theme", let theme = settings.themeName, theme != "auto" { _ = try TerminalTheme(nameOrPath: theme) }
  }

  /// Does what a shell would have done.
  private static func unquoted(_ value: Substring) -> String {
    let isQuoted = value.count > 1 && value.first == value.last && ["'", "\""].contains(value.first)
    let text = isQuoted ? value.dropFirst().dropLast() : value
    guard text.hasPrefix("~/"), let home = Platform.environment("HOME") else { return String(text) }
    return home + text.dropFirst()
  }
}

extension String {
  /// The text of a file, read as an input is.
  init(savedAs bytes: [UInt8]) {
    var decoder = WireDecoder(format: .markdown)
    self.init()
    for case .text(let text) in decoder.decode(bytes) + decoder.finish() { self += text }
  }
}
