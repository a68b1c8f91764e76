import MDRender

/// What the environment says that a terminal can do.
enum Capabilities {
  static var isDumb: Bool { Platform.environment("TERM") == "dumb" }

  /// Whether styles are wanted even in a pipe.
  static var forcesColor: Bool {
    let isForced = ["CLICOLOR_FORCE", "FORCE_COLOR"].contains {
      ![nil, "0", "false"].contains(Platform.environment($0))
    }
    return isForced && Platform.environment("NO_COLOR") == nil
  }

  static var forbidsColor: Bool {
    let isOff = Platform.environment("CLICOLOR") == "0" || ["0", "false"].contains(Platform.environment("FORCE_COLOR"))
    return Platform.environment("NO_COLOR") != nil || (isOff && !forcesColor)
  }

  static var colorDepth: ColorDepth {
    let level = Platform.environment("FORCE_COLOR")
    if ["truecolor", "24bit"].contains(Platform.environment("COLORTERM")) || level == "3" { return .trueColor }
    let name = Platform.environment("TERM") ?? ""
    // These have 256 whatever they call themselves.
    let isKnown = name.hasPrefix("xterm-") || ["XTERM_VERSION", "TMUX"].contains { Platform.environment($0) != nil }
    return name.hasSuffix("256color") || level == "2" || isKnown ? .ansi256 : .ansi16
  }

  /// The width of whatever shows a pipe, such as a pager or fzf's preview.
  static var columns: Int? {
    let stated = ["FZF_PREVIEW_COLUMNS", "COLUMNS"].compactMap { Platform.environment($0).flatMap { Int($0) } }
    if let columns = stated.first(where: (1...10_000).contains) { return columns }
    guard let terminal = File.controllingTerminal() else { return nil }
    return withExtendedLifetime(terminal) { Platform.screenSize(of: terminal.descriptor)?.columns }
  }

  /// Most terminals have OSC 8 links. These are known to drop them, which would hide the address.
  static var hasHyperlinks: Bool {
    if let forced = Platform.environment("FORCE_HYPERLINK") { return forced != "0" }
    let name = Platform.environment("TERM") ?? ""
    let program = Platform.environment("TERM_PROGRAM")
    guard program == "tmux" else {
      if ["screen", "tmux"].contains(where: name.hasPrefix) { return false }
      if let version = Platform.environment("VTE_VERSION").flatMap({ Int($0) }) { return version >= 5000 }
      let isXterm = Platform.environment("XTERM_VERSION") != nil
      return program != "Apple_Terminal" && !isXterm
        && !["linux", "rxvt", "vt1", "vt2", "vt3", "vt4", "vt5"].contains(where: name.hasPrefix)
    }
    let version = (Platform.environment("TERM_PROGRAM_VERSION") ?? "").split { !$0.isNumber }.compactMap { Int($0) }
    return !version.lexicographicallyPrecedes([3, 4])
  }
}
