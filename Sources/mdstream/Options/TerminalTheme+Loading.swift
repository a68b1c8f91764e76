import MDRender

extension TerminalTheme {
  private static let fileSizeLimit = 1 << 20

  init(nameOrPath text: String) throws(CommandError) {
    if text == "auto" {
      self = Background.isDark.map { $0 ? .dark : .light } ?? .default
      return
    }
    if let theme = TerminalTheme(name: text) {
      self = theme
      return
    }
    guard Platform.facts(atPath: text) != nil else {
      let hint =
        text.nearest(in: Self.names).map { "did you mean '\($0)'?" }
        ?? "the themes are \(Self.names.joined(separator: ", "))"
      throw CommandError("there is no theme and no file named '\(text)'; \(hint)")
    }
    let bytes = try File(text, forWriting: false).readAll(limit: Self.fileSizeLimit)
    do {
      try self.init(json: bytes)
    } catch {
      throw CommandError("theme file \(text): \(error)")
    }
  }
}
