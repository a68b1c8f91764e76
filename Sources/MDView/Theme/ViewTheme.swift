import MDRender
import StreamMarkdown

/// Colours, fonts and sizes for a native view. To make one, start from ``light`` or ``dark``, or from an accent.
///
/// In those two, each ink has a contrast of 4.5 or more on each surface.
public struct ViewTheme: Hashable, Sendable {
  /// How to draw a run.
  public struct Look: Hashable, Sendable {
    /// That of the text.
    public var color: Color
    /// Nil where the surface shows.
    public var background: Color?
    /// The family of its font. Nil for the system's own, which is monospaced if ``isMonospaced`` is set.
    public var font: String?
    /// Of ``ViewTheme/baseSize``.
    public var scale = 1.0
    /// How far it is raised, in the size of body text.
    public var rise = 0.0
    /// Whether the weight is bold.
    public var isBold = false
    /// Whether it slants.
    public var isItalic = false
    /// Whether it takes the font of code.
    public var isMonospaced = false
    /// Whether it has a line below.
    public var isUnderlined = false
    /// Whether it has a line through it.
    public var isStruck = false
  }

  /// For body text.
  public var text: Color
  /// For reasoning, calls and the like.
  public var quietText: Color
  /// For links.
  public var link: Color
  /// For a failure.
  public var error: Color
  /// For each kind of token in code.
  public var tokens: [CodeToken.Kind: Color]
  /// For the bar and the title of each kind of alert.
  public var alerts: [Block.Alert: Color]

  /// The surfaces: the page, and what lies behind code, cards and the user's words.
  public var background: Color
  /// The surface of code and cards.
  public var panel: Color
  /// Rules, borders and the bars of quotes.
  public var line: Color

  /// For buttons, marks of progress and the focus.
  public var accent: Color
  /// For text on the accent.
  public var onAccent: Color
  /// Behind the user's words, and behind those of a person who has taken over. Nil for no bubble.
  public var userBubble: Color?
  /// See ``userBubble``.
  public var agentBubble: Color?
  /// Behind the hits of a search.
  public var match: Color
  /// Behind the hit that the reader is at.
  public var currentMatch: Color

  /// The family of the font of text. Nil for the system's own.
  public var font: String?
  /// The same for code.
  public var codeFont: String?
  /// The size of body text, in points, before the reader's own scaling. Nil for the system's own.
  public var baseSize: Double?
  /// From one baseline to the next, in the size of the text.
  public var lineHeight = 1.5
  /// The greatest width of a line, in the size of body text.
  public var measure = 44.0
  /// That of bubbles, code and cards, in the size of body text.
  public var cornerRadius = 0.7
  /// By level. A deeper heading takes the last.
  public var headingScales = [1.6, 1.35, 1.15, 1.0]
  /// The space above a row that follows a gap, in the size of body text.
  public var gap = 0.7
  /// The same above a heading, and above the first row of a message.
  public var wideGap = 1.4
  /// For each level of a list or a quote, in units of the text's size.
  public var indent = 1.6

  /// For a light background.
  public static let light = ViewTheme(
    text: 0x1D2129, quietText: 0x596170, link: 0x0B5CC4, error: 0xB3261E,
    tokens: [
      .keyword: 0x9A2A8C, .string: 0x1B6B35, .comment: 0x596170, .number: 0x9A4A00, .type: 0x00687A,
      .function: 0x4A3FC2, .property: 0x0B5CC4, .inserted: 0x1B6B35, .deleted: 0xB3261E,
    ], alerts: [.note: 0x0B5CC4, .tip: 0x1B6B35, .important: 0x6F3CC0, .warning: 0x855600, .caution: 0xB3261E],
    background: 0xFFFFFF, panel: 0xF1F3F6, line: 0xC9CED6, accent: 0x0B5CC4, onAccent: 0xFFFFFF, userBubble: 0xE8F0FC,
    agentBubble: 0xEAF5EC, match: 0xFFF1A8, currentMatch: 0xFFC861)

  /// For a dark background.
  public static let dark = ViewTheme(
    text: 0xE6E8EC, quietText: 0xA3ABB8, link: 0x7DB5FF, error: 0xFF9189,
    tokens: [
      .keyword: 0xEE9BE0, .string: 0x8AD69C, .comment: 0xA3ABB8, .number: 0xF5B377, .type: 0x6ED3E3,
      .function: 0xB7B0FF, .property: 0x7DB5FF, .inserted: 0x8AD69C, .deleted: 0xFF9189,
    ], alerts: [.note: 0x7DB5FF, .tip: 0x8AD69C, .important: 0xC6A6FF, .warning: 0xE8BE5A, .caution: 0xFF9189],
    background: 0x1B1D21, panel: 0x2A2D33, line: 0x4A4F58, accent: 0x7DB5FF, onAccent: 0x10151C, userBubble: 0x232F42,
    agentBubble: 0x213027, match: 0x4D4416, currentMatch: 0x7A5200)

  /// The look of a run in a row of this format.
  public func look(of run: Run, in format: Presentation.Format) -> Look {
    var look = Look(color: color(of: run, in: format))
    look.isBold = run.style.contains(.strong) || [.heading, .title, .tableHeader].contains(format.role)
    look.isItalic = run.style.contains(.emphasis)
    look.isMonospaced = !run.style.isDisjoint(with: [.code, .codeBlock, .keyboard]) || format.role == .code
    look.isUnderlined = run.link != nil && !run.style.contains(.citation)
    look.isStruck = run.style.contains(.strikethrough)
    if !run.style.isDisjoint(with: [.code, .keyboard]) { look.background = panel }
    if let level = format.headingLevel { look.scale = headingScales.prefix(max(1, level)).last ?? 1 }
    if look.isMonospaced { look.scale *= 0.92 }
    look.font = look.isMonospaced ? codeFont : font
    if run.style.contains(.match) { look.background = run.style.contains(.currentMatch) ? currentMatch : match }
    guard !run.style.isDisjoint(with: [.subscript, .superscript, .footnote]) else { return look }
    look.rise = look.scale * (run.style.contains(.subscript) ? -0.15 : 0.35)
    look.scale *= 0.75
    return look
  }

  /// What lies behind a row of this format, if it is in a bubble.
  public func bubble(of format: Presentation.Format) -> Color? {
    guard format.role != .status else { return nil }
    if case .agent = format.author { return agentBubble }
    return format.author == nil ? userBubble : nil
  }

  private func color(of run: Run, in format: Presentation.Format) -> Color {
    if run.style.contains(.match) { return text }
    if format.isFailure { return error }
    if run.link != nil || run.custom != nil { return link }
    if let token = run.token { return tokens[token] ?? text }
    if format.role == .title, let alert = format.alert { return alerts[alert] ?? text }
    let isQuiet = format.isReasoning || [.toolCall, .handoff, .note, .status, .rule].contains(format.role)
    return isQuiet ? quietText : text
  }
}

extension ViewTheme {
  /// A theme around a brand's colour. Links and the user's bubble take a shade of it that keeps the text readable.
  public init(accent: Color, basedOn base: ViewTheme = .light) {
    self = base
    self.accent = accent
    onAccent = accent.contrast(with: 0xFFFFFF) >= accent.contrast(with: 0x000000) ? 0xFFFFFF : 0x000000
    let inks = [text, quietText, error]
    let bubble = background.mixed(
      with: accent, by: 0.12, lessUntil: { tint in inks.allSatisfy { $0.isReadable(on: tint) } })
    let surfaces = [background, panel, bubble] + [agentBubble].compactMap(\.self)
    userBubble = bubble
    link = text.mixed(with: accent, by: 1, lessUntil: { surfaces.allSatisfy($0.isReadable) })
  }
}
