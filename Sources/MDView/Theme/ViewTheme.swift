import MDRender
import StreamMarkdown

/// Colours and sizes for a native view. In ``light`` and ``dark``, each ink has a contrast of 4.5 or more on each surface.
public struct ViewTheme: Hashable, Sendable {
  /// A colour in sRGB.
  public struct Color: Hashable, Sendable, ExpressibleByIntegerLiteral {
    /// As in `0xRRGGBB`.
    public let rgb: UInt32

    /// From `0xRRGGBB`.
    public init(integerLiteral rgb: UInt32) {
      self.rgb = rgb
    }

    /// From 0 to 1.
    public var red: Double { Double(rgb >> 16 & 0xFF) / 255 }
    /// From 0 to 1.
    public var green: Double { Double(rgb >> 8 & 0xFF) / 255 }
    /// From 0 to 1.
    public var blue: Double { Double(rgb & 0xFF) / 255 }
  }

  /// How to draw a run.
  public struct Look: Hashable, Sendable {
    /// That of the text.
    public var color: Color
    /// Nil where the surface shows.
    public var background: Color?
    /// Of the size of body text.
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

  /// By level. A deeper heading takes the last.
  public var headingScales = [1.6, 1.35, 1.15, 1.0]
  /// The space above a row that follows a gap, and the indent of each list or quote, in the size of body text.
  public var gap = 0.7
  /// For each level of a list or a quote, in units of the text's size.
  public var indent = 1.6

  /// For a light background.
  public static let light = ViewTheme(
    text: 0x1D2129, quietText: 0x596170, link: 0x0B5CC4, error: 0xB3261E,
    tokens: [
      .keyword: 0x9A2A8C, .string: 0x1B6B35, .comment: 0x596170, .number: 0x9A4A00, .type: 0x00687A,
      .function: 0x4A3FC2, .property: 0x0B5CC4, .inserted: 0x1B6B35, .deleted: 0xB3261E,
    ], alerts: [.note: 0x0B5CC4, .tip: 0x1B6B35, .important: 0x6F3CC0, .warning: 0x855600, .caution: 0xB3261E],
    background: 0xFFFFFF, panel: 0xF1F3F6, line: 0xC9CED6)

  /// For a dark background.
  public static let dark = ViewTheme(
    text: 0xE6E8EC, quietText: 0xA3ABB8, link: 0x7DB5FF, error: 0xFF9189,
    tokens: [
      .keyword: 0xEE9BE0, .string: 0x8AD69C, .comment: 0xA3ABB8, .number: 0xF5B377, .type: 0x6ED3E3,
      .function: 0xB7B0FF, .property: 0x7DB5FF, .inserted: 0x8AD69C, .deleted: 0xFF9189,
    ], alerts: [.note: 0x7DB5FF, .tip: 0x8AD69C, .important: 0xC6A6FF, .warning: 0xE8BE5A, .caution: 0xFF9189],
    background: 0x1B1D21, panel: 0x2A2D33, line: 0x4A4F58)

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
    guard !run.style.isDisjoint(with: [.subscript, .superscript, .footnote]) else { return look }
    look.rise = look.scale * (run.style.contains(.subscript) ? -0.15 : 0.35)
    look.scale *= 0.75
    return look
  }

  private func color(of run: Run, in format: Presentation.Format) -> Color {
    if run.link != nil || run.custom != nil { return link }
    if let token = run.token { return tokens[token] ?? text }
    if format.role == .title, let alert = format.alert { return alerts[alert] ?? text }
    let isQuiet = format.isReasoning || [.toolCall, .handoff, .status, .rule].contains(format.role)
    return isQuiet ? quietText : text
  }
}
