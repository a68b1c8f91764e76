import MDBytes
import MDJSON

extension TerminalTheme {
  /// What is wrong with a theme file.
  public struct FormatError: Error, Hashable, Sendable, CustomStringConvertible {
    /// Each names its key, as in `styles.link.color: …`.
    public let mistakes: [String]

    public var description: String { mistakes.joined(separator: "; ") }
  }

  /// The names that ``init(name:)`` takes.
  public static let names = bases.map { $0.name }

  static let bases: [(name: String, scheme: Scheme, glyphs: Glyphs)] = [
    ("default", defaultScheme, .unicode), ("dark", darkScheme, .unicode), ("light", lightScheme, .unicode),
    ("ascii", defaultScheme, .ascii),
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
