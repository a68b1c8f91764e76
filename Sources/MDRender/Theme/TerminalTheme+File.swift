import MDBytes
import MDJSON

extension TerminalTheme {
  /// What is wrong with a theme file.
  public struct FormatError: Error, Hashable, Sendable, CustomStringConvertible {
    /// Each names its key, as in `styles.link.color: …`.
    public let mistakes: [String]

    /// All the mistakes, on one line.
    public var description: String { mistakes.joined(separator: "; ") }
  }

  /// The names that ``init(name:)`` takes.
  public static let names = bases.map { $0.name }

  static let bases: [(name: String, scheme: Scheme, glyphs: Glyphs)] = [
    ("default", defaultScheme, .unicode), ("dark", darkScheme, .unicode), ("light", lightScheme, .unicode),
    ("ascii", defaultScheme, .ascii), ("terminal", terminalScheme, .unicode),
    ("catppuccin", Scheme(0x89B4FA, 0xF38BA8, 0xA6E3A1, 0xFAB387, 0x94E2D5, 0xCBA6F7), .unicode),
    ("dracula", Scheme(0xBD93F9, 0xFF5555, 0x50FA7B, 0xFFB86C, 0x8BE9FD, 0xFF79C6), .unicode),
    ("gruvbox", Scheme(0x83A598, 0xFB4934, 0xB8BB26, 0xFABD2F, 0x8EC07C, 0xD3869B), .unicode),
    ("nord", Scheme(0x81A1C1, 0xBF616A, 0xA3BE8C, 0xEBCB8B, 0x88C0D0, 0xB48EAD), .unicode),
    ("solarized", Scheme(0x268BD2, 0xDC322F, 0x859900, 0xB58900, 0x2AA198, 0xD33682), .unicode),
    ("tokyo-night", Scheme(0x7AA2F7, 0xF7768E, 0x9ECE6A, 0xE0AF68, 0x7DCFFF, 0xBB9AF7), .unicode),
  ]

  /// Nil unless the name is one of ``names``.
  public init?(name: String) {
    guard let base = Self.bases.first(where: { $0.name == name }) else { return nil }
    self.init(base.scheme, glyphs: base.glyphs)
  }

  /// Reads a theme file: JSON, in UTF-8 or UTF-16.
  public init(json bytes: some Sequence<UInt8>) throws(FormatError) {
    var encoding = TextEncoding()
    let text = encoding.convert(bytes, isLast: true)
    let json: JSON
    do {
      json = try JSON(parsing: text)
    } catch {
      let offset = if case .malformed(let offset) = error { offset } else { text.count }
      throw FormatError(mistakes: ["line \(text.prefix(offset).count { $0 == .newline } + 1): this is not valid JSON"])
    }
    var reader = ThemeReader()
    self = reader.read(json)
    guard reader.mistakes.isEmpty else { throw FormatError(mistakes: reader.mistakes) }
  }
}

extension TerminalTheme.Scheme {
  init(_ accent: UInt32, _ error: UInt32, _ good: UInt32, _ warning: UInt32, _ code: UInt32, _ keyword: UInt32) {
    self.init(
      accent: Color(hex: accent), error: Color(hex: error), good: Color(hex: good), warning: Color(hex: warning),
      code: Color(hex: code), keyword: Color(hex: keyword))
  }
}
