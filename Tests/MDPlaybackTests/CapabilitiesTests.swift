import MDRender
import Testing

@testable import MDPlayback

@Suite struct CapabilitiesTests {
  private func capabilities(_ variables: String) -> Capabilities {
    Capabilities { name in
      variables.split(separator: " ").first { $0.hasPrefix(name + "=") }.map { String($0.dropFirst(name.count + 1)) }
    }
  }

  @Test(arguments: [
    ("", ColorDepth.ansi16, true), ("TERM=xterm-kitty", .ansi256, true), ("COLORTERM=truecolor", .trueColor, true),
    ("TERM=xterm XTERM_VERSION=379", .ansi256, false), ("TERM=rxvt-unicode-256color", .ansi256, false),
    ("TERM=linux", .ansi16, false), ("TERM=screen FORCE_HYPERLINK=1", .ansi16, true),
    ("TERM_PROGRAM=Apple_Terminal", .ansi16, false), ("VTE_VERSION=4800", .ansi16, false),
    ("TERM=tmux TMUX=a TERM_PROGRAM=tmux TERM_PROGRAM_VERSION=3.5a", .ansi256, false),
    ("TERM=xterm-256color TMUX=a", .ansi256, false),
  ])
  func aTerminalHasItsColoursAndLinks(variables: String, depth: ColorDepth, hasHyperlinks: Bool) {
    #expect(capabilities(variables).colorDepth == depth)
    #expect(capabilities(variables).hasHyperlinks == hasHyperlinks)
  }

  @Test func tmuxHasLinksIfItSaysThatItsClientHas() {
    #expect(Capabilities(environment: { $0 == "TMUX" ? "a" : nil }, tmuxPassesLinks: { true }).hasHyperlinks)
  }

  @Test(arguments: [
    ("NO_COLOR=", false, false), ("NO_COLOR=1 FORCE_COLOR=1", false, true), ("CLICOLOR=0", false, true),
    ("CLICOLOR=0 CLICOLOR_FORCE=1", true, false), ("FORCE_COLOR=0", false, true),
  ])
  func colourIsForcedOrForbidden(variables: String, isForced: Bool, isForbidden: Bool) {
    #expect(capabilities(variables).forcesColor == isForced)
    #expect(capabilities(variables).forbidsColor == isForbidden)
  }
}
