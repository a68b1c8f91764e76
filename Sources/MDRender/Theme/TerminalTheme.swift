import StreamMarkdown

/// The colours and symbols of text on a terminal.
public struct TerminalTheme: Hashable, Sendable {
  /// What a theme can style. A case's name is its key in a theme file, so none is ever renamed.
  enum Role: Int, CaseIterable {
    case heading1, heading2, heading3, heading4, heading5, heading6
    case emphasis, strong, strikethrough, code, link, math, key, footnote
    case marker, rule, quote, tableHeader, label, aside, note
    case alertNote, alertTip, alertImportant, alertWarning, alertCaution
    case keyword, string, comment, number, type, function, property, inserted, deleted
  }

  /// The few colours from which a theme is made.
  struct Scheme: Hashable {
    var accent: Color?
    var error: Color?
    var good: Color?
    var warning: Color?
    var code: Color?
    var keyword: Color?
    var codeBackground: Color?
  }

  var looks: [Look]
  var glyphs: Glyphs
  var codeShade: Color?

  /// Colours of middling lightness, which read on a dark and on a light background.
  public static let `default` = TerminalTheme(defaultScheme)
  /// For a dark background.
  public static let dark = TerminalTheme(darkScheme)
  /// For a light background.
  public static let light = TerminalTheme(lightScheme)
  /// The default colours, with no symbol from outside ASCII.
  public static let ascii = TerminalTheme(defaultScheme, glyphs: .ascii)

  /// The same theme with bold, italic and the like, but no colour.
  public var withoutColor: TerminalTheme {
    var theme = self
    theme.looks = looks.map { Look(nil, $0.traits) }
    theme.codeShade = nil
    return theme
  }

  /// From the 256 colours that terminals share. Several of their own sixteen fail on one background or the other.
  static let defaultScheme = Scheme(
    accent: .indexed(68), error: .indexed(167), good: .indexed(64), warning: .indexed(166), code: .indexed(30),
    keyword: .indexed(134))
  static let terminalScheme = Scheme(
    accent: .brightBlue, error: .red, good: .green, warning: .yellow, code: .cyan, keyword: .magenta)
  static let darkScheme = Scheme(0x7CACE4, 0xE87C7C, 0x8FC77E, 0xE0B563, 0x6CC5C9, 0xC79BE3)
  static let lightScheme = Scheme(0x3B6EA5, 0xC24545, 0x2E7D32, 0x946200, 0x0F7480, 0x8545A8)

  init(_ scheme: Scheme, glyphs: Glyphs = .unicode) {
    looks = Role.allCases.map { Self.look(of: $0, in: scheme) }
    self.glyphs = glyphs
    codeShade = scheme.codeBackground
  }

  private static func look(of role: Role, in scheme: Scheme) -> Look {
    switch role {
    case .heading1, .heading2, .heading3, .alertNote: Look(scheme.accent, .bold)
    case .heading4: Look(nil, [.bold, .italic])
    case .heading5: Look(nil, [.italic, .underline])
    case .heading6: Look(nil, [.dim, .italic, .underline])
    case .strong, .tableHeader: Look(nil, .bold)
    case .emphasis: Look(nil, .italic)
    case .strikethrough: Look(nil, .strikethrough)
    case .code, .type: Look(scheme.code)
    case .link: Look(scheme.accent, .underline)
    case .math, .quote: .plain
    case .key: Look(nil, .reverse)
    case .footnote, .marker, .function, .property: Look(scheme.accent)
    case .rule, .label, .aside, .note: Look(nil, .dim)
    case .alertCaution: Look(scheme.error, .bold)
    case .alertTip: Look(scheme.good, .bold)
    case .alertImportant: Look(scheme.keyword, .bold)
    case .alertWarning: Look(scheme.warning, .bold)
    case .keyword: Look(scheme.keyword)
    case .string, .inserted: Look(scheme.good)
    case .comment: Look(nil, [.dim, .italic])
    case .number: Look(scheme.warning)
    case .deleted: Look(scheme.error)
    }
  }
}

extension TerminalTheme.Role {
  init(_ token: CodeToken.Kind) {
    switch token {
    case .keyword: self = .keyword
    case .string: self = .string
    case .comment: self = .comment
    case .number: self = .number
    case .type: self = .type
    case .function: self = .function
    case .property: self = .property
    case .inserted: self = .inserted
    case .deleted: self = .deleted
    }
  }

  init(_ alert: Block.Alert) {
    switch alert {
    case .note: self = .alertNote
    case .tip: self = .alertTip
    case .important: self = .alertImportant
    case .warning: self = .alertWarning
    case .caution: self = .alertCaution
    }
  }
}
