import MDRender

/// Where the output goes.
package struct Destination: Sendable {
  package typealias Screen = (columns: Int, rows: Int)

  package var capabilities = Capabilities { _ in nil }
  package var isTerminal = false
  /// False while a pager stands before the terminal.
  package var mayRepaint = true
  package var screen: Screen = (80, 24)

  package init() {}

  var repaints: Bool { isTerminal && mayRepaint && !capabilities.isDumb }

  /// - Parameter choice: What the user has asked for, if anything.
  func wantsStyles(if choice: Bool?) -> Bool {
    (isTerminal && !capabilities.isDumb) || choice ?? capabilities.forcesColor
  }
}

/// What the environment says that a terminal can do.
package struct Capabilities: Sendable {
  package let isDumb: Bool
  /// Whether styles are wanted even in a pipe.
  let forcesColor: Bool
  let forbidsColor: Bool
  let colorDepth: ColorDepth
  let hasHyperlinks: Bool
  /// The width of whatever shows a pipe, such as a pager or fzf's preview.
  package var columns: Int?

  /// Those of an environment in which tmux cannot be asked.
  package init(environment: (String) -> String?) {
    self.init(environment: environment) { false }
  }

  /// - Parameters:
  ///   - environment: Gives a variable's value. One that is empty counts as not set.
  ///   - tmuxPassesLinks: Asked under tmux, which passes links on only to the terminals that it knows to have them.
  package init(environment: (String) -> String?, tmuxPassesLinks: () -> Bool) {
    func variable(_ name: String) -> String? { environment(name).flatMap { $0.isEmpty ? nil : $0 } }
    let isForced = ["CLICOLOR_FORCE", "FORCE_COLOR"].contains { ![nil, "0", "false"].contains(variable($0)) }
    let isOff = variable("CLICOLOR") == "0" || ["0", "false"].contains(variable("FORCE_COLOR"))
    isDumb = variable("TERM") == "dumb"
    forcesColor = isForced && variable("NO_COLOR") == nil
    forbidsColor = variable("NO_COLOR") != nil || (isOff && !isForced)
    colorDepth = Self.colorDepth(in: variable)
    hasHyperlinks = Self.hasHyperlinks(in: variable, tmuxPassesLinks: tmuxPassesLinks)
    let stated = ["FZF_PREVIEW_COLUMNS", "COLUMNS"].compactMap { variable($0).flatMap { Int($0) } }
    columns = stated.first(where: (1...Option.sizeLimit).contains)
  }

  private static func colorDepth(in variable: (String) -> String?) -> ColorDepth {
    let level = variable("FORCE_COLOR")
    if ["truecolor", "24bit"].contains(variable("COLORTERM")) || level == "3" { return .trueColor }
    let name = variable("TERM") ?? ""
    // These have 256 whatever they call themselves.
    let isKnown = name.hasPrefix("xterm-") || ["XTERM_VERSION", "TMUX"].contains { variable($0) != nil }
    return name.hasSuffix("256color") || level == "2" || isKnown ? .ansi256 : .ansi16
  }

  /// Most terminals have OSC 8 links. These are known to drop them, which would hide the address.
  private static func hasHyperlinks(in variable: (String) -> String?, tmuxPassesLinks: () -> Bool) -> Bool {
    if let forced = variable("FORCE_HYPERLINK") { return forced != "0" }
    let name = variable("TERM") ?? ""
    let program = variable("TERM_PROGRAM")
    if variable("TMUX") != nil || program == "tmux" { return tmuxPassesLinks() }
    if ["screen", "tmux"].contains(where: name.hasPrefix) { return false }
    if let version = variable("VTE_VERSION").flatMap({ Int($0) }) { return version >= 5000 }
    let isOld = ["linux", "rxvt", "vt1", "vt2", "vt3", "vt4", "vt5"].contains(where: name.hasPrefix)
    return !isOld && program != "Apple_Terminal" && variable("XTERM_VERSION") == nil
  }
}
