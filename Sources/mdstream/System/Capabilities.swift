import MDRender

/// What the environment says that a terminal can do.
enum Capabilities {
  static var isDumb: Bool { Platform.environment("TERM") == "dumb" }

  /// Nil if the environment has no wish.
  static var wantsColor: Bool? {
    if Platform.environment("NO_COLOR") != nil { return false }
    return Platform.environment("CLICOLOR_FORCE").flatMap { $0 == "0" ? nil : true }
  }

  static var colorDepth: ColorDepth {
    if ["truecolor", "24bit"].contains(Platform.environment("COLORTERM")) { return .trueColor }
    return Platform.environment("TERM")?.hasSuffix("256color") == true ? .ansi256 : .ansi16
  }

  /// Most terminals have OSC 8 links. These are known to drop them, which would hide the address.
  static var hasHyperlinks: Bool {
    if let forced = Platform.environment("FORCE_HYPERLINK") { return forced != "0" }
    let name = Platform.environment("TERM") ?? ""
    let program = Platform.environment("TERM_PROGRAM")
    guard program == "tmux" else {
      return program != "Apple_Terminal" && !["linux", "screen", "tmux", "vt"].contains(where: name.hasPrefix)
    }
    let version = (Platform.environment("TERM_PROGRAM_VERSION") ?? "").split { !$0.isNumber }.compactMap { Int($0) }
    return !version.lexicographicallyPrecedes([3, 4])
  }
}
