import MDBytes
import MDJSON

/// Reads on after a mistake, so that all of them are reported at once.
struct ThemeReader {
  private static let version = 1
  private static let colorNames = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"]

  var mistakes: [String] = []

  mutating func read(_ json: JSON) -> TerminalTheme {
    _ = members(of: json, at: "", known: ["version", "base", "colors", "styles", "glyphs"])
    if json["version"].int != Self.version {
      note("version", "must be \(Self.version), the only version that this release reads")
    }
    let base = TerminalTheme.bases.first { $0.name == json["base"].text ?? "default" }
    if base == nil { note("base", "must be one of \(TerminalTheme.names.joined(separator: ", "))") }
    var theme = TerminalTheme(
      scheme(json["colors"], over: base?.scheme ?? TerminalTheme.defaultScheme), glyphs: base?.glyphs ?? .unicode)
    for (role, key, value) in members(
      of: json["styles"], at: "styles.", known: TerminalTheme.Role.allCases.map { "\($0)" })
    {
      theme.looks[role] = look(value, at: key, over: theme.looks[role])
    }
    read(glyphs: json["glyphs"], into: &theme.glyphs)
    return theme
  }

  private mutating func scheme(_ json: JSON, over base: TerminalTheme.Scheme) -> TerminalTheme.Scheme {
    let fields: [(String, WritableKeyPath<TerminalTheme.Scheme, Color?>)] = [
      ("accent", \.accent), ("error", \.error), ("good", \.good), ("warning", \.warning), ("code", \.code),
      ("keyword", \.keyword), ("codeBackground", \.codeBackground),
    ]
    var scheme = base
    for (index, key, value) in members(of: json, at: "colors.", known: fields.map { $0.0 }) {
      scheme[keyPath: fields[index].1] = color(value, at: key)
    }
    return scheme
  }

  private mutating func look(_ json: JSON, at key: String, over base: Look) -> Look {
    var look = base
    for (index, key, value) in members(of: json, at: key + ".", known: Look.Traits.all.map { $0.name } + ["color"]) {
      if index == Look.Traits.all.count {
        look.color = color(value, at: key)
      } else if let isOn = value.bool {
        let trait = Look.Traits(rawValue: 1 << index)
        look.traits = isOn ? look.traits.union(trait) : look.traits.subtracting(trait)
      } else {
        note(key, "must be true or false")
      }
    }
    return look
  }

  private mutating func color(_ json: JSON, at key: String) -> Color? {
    let text = json.text?.lowercased() ?? ""
    if let index = UInt8(text) { return .indexed(index) }
    if text.hasPrefix("#"), text.utf8.count == 7, text.utf8.dropFirst().allSatisfy({ $0.hexValue != nil }) {
      return UInt32(text.dropFirst(), radix: 16).map(Color.init(hex:))
    }
    if let index = (Self.colorNames + Self.colorNames.map { "bright-" + $0 }).firstIndex(of: text) {
      return .indexed(UInt8(index))
    }
    if text != "default" {
      note(key, "must be \"#rrggbb\", 0 to 255, \"default\" or a name such as \"blue\", not \(json.source)")
    }
    return nil
  }

  private mutating func read(glyphs json: JSON, into glyphs: inout Glyphs) {
    let lines: [(String, WritableKeyPath<Glyphs, String>)] = [
      ("line", \.line), ("heavyLine", \.heavyLine), ("dottedLine", \.dottedLine), ("columnLine", \.columnLine),
      ("crossing", \.crossing),
    ]
    let fields =
      lines + [
        ("checked", \.checked), ("unchecked", \.unchecked), ("quoteBar", \.quoteBar), ("asideBar", \.asideBar),
        ("panelBar", \.panelBar), ("note", \.note), ("ellipsis", \.ellipsis),
      ]
    for (index, key, value) in members(of: json, at: "glyphs.", known: fields.map { $0.0 } + ["bullets"]) {
      guard index < fields.count else {
        let bullets = value.elements.map { glyph($0, at: key, widths: 1...4) }
        if bullets.isEmpty { note(key, "must be a list of symbols") } else { glyphs.bullets = bullets }
        continue
      }
      glyphs[keyPath: fields[index].1] = glyph(value, at: key, widths: index < lines.count ? 1...1 : 1...4)
    }
  }

  private mutating func glyph(_ json: JSON, at key: String, widths: ClosedRange<Int>) -> String {
    if let text = json.string, text == text.withVisibleControls, widths.contains(text.displayWidth) { return text }
    note(key, "must be text \(widths.count == 1 ? "one column" : "one to four columns") wide, not \(json.source)")
    return " "
  }

  /// The members with a known key, each with that key's position and its whole path.
  private mutating func members(of json: JSON, at path: String, known: [String]) -> [(Int, String, JSON)] {
    if json.exists, !json.isObject { note(path.isEmpty ? "the file" : String(path.dropLast()), "must be an object") }
    return json.members.compactMap { key, value in
      if let index = known.firstIndex(of: key) { return (index, path + key, value) }
      note(path + key, "unknown key; the keys here are \(known.joined(separator: ", "))")
      return nil
    }
  }

  private mutating func note(_ key: String, _ problem: String) {
    mistakes.append("\(key): \(problem)".withVisibleControls)
  }
}
