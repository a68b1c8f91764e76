import StreamMarkdown

/// How a reply's text was read. A rule that a later release adds does not change what was shown.
struct SavedReading: Codable {
  struct Span: Codable {
    let name: String
    let form: String
    let opener: String
    let closer: String
  }

  struct ThinkTag: Codable {
    let opener: String
    let closer: String
    let role: String
  }

  struct ControlMarkup: Codable {
    let form: String
    let opener: String
    let closer: String
    let shownKeys: [String]
  }

  /// Version 2 saves a list of names. Version 1 saved a number, with a bit for each in the order of `Dialect.Rules.named`.
  struct RuleNames: Codable {
    let names: [String]

    init(_ rules: Dialect.Rules) {
      names = Dialect.Rules.named.filter { rules.contains($0.rule) }.map { $0.name }
    }

    init(from decoder: any Decoder) throws {
      guard let bits = try? UInt32(from: decoder) else {
        names = try [String](from: decoder)
        return
      }
      names = Dialect.Rules.named.indices.filter { bits >> $0 & 1 == 1 }.map { Dialect.Rules.named[$0].name }
    }

    func encode(to encoder: any Encoder) throws {
      try names.encode(to: encoder)
    }
  }

  private static var limitsByName: [String: WritableKeyPath<Limits, Int>] {
    [
      "containerDepth": \.containerDepth, "spanDepth": \.spanDepth, "tableColumns": \.tableColumns,
      "tablePadding": \.tablePadding, "failedTables": \.failedTables, "blankLines": \.blankLines,
      "openSpanSize": \.openSpanSize, "openMarkers": \.openMarkers, "wordLength": \.wordLength,
      "costlyPatterns": \.costlyPatterns, "definitionExpansion": \.definitionExpansion, "revisedSize": \.revisedSize,
    ]
  }

  let rules: RuleNames
  let isGFM: Bool
  let spans: [Span]
  /// Nil unless the host has changed them.
  let thinkTags: [ThinkTag]?
  let controlMarkup: [ControlMarkup]?
  /// Whether a link definition resolves the uses before it.
  let revises: Bool
  /// Those that the host has changed.
  let limits: [String: Int]

  init(of list: PartList) {
    rules = RuleNames(list.dialect.rules)
    let tags = list.dialect.thinkTags.map { ThinkTag(opener: $0.opener, closer: $0.closer, role: $0.role.rawValue) }
    thinkTags = list.dialect.thinkTags == Dialect.chat.thinkTags ? nil : tags
    let rows = list.dialect.controlMarkup.map {
      ControlMarkup(form: $0.form.rawValue, opener: $0.opener, closer: $0.closer, shownKeys: $0.shownKeys)
    }
    controlMarkup = list.dialect.controlMarkup == Dialect.chat.controlMarkup ? nil : rows
    isGFM = list.dialect.hasGitHubExtensions
    spans = list.dialect.spans.map { Span(name: $0.name, form: $0.form.rawValue, opener: $0.opener, closer: $0.closer) }
    revises = list.definitions == .wholeDocument
    let changed = Self.limitsByName.filter { list.limits[keyPath: $0.value] != Limits()[keyPath: $0.value] }
    limits = changed.mapValues { list.limits[keyPath: $0] }
  }

  func dialect() throws -> Dialect {
    var dialect = isGFM ? Dialect.gfm : .commonmark
    for name in rules.names {
      guard let known = Dialect.Rules.named.first(where: { $0.name == name }) else {
        throw RestoreError.damaged("no rule is '\(name)'")
      }
      dialect.rules.insert(known.rule)
    }
    dialect.thinkTags = try thinkTags?.map(Self.restored) ?? dialect.thinkTags
    dialect.controlMarkup = try controlMarkup?.map(Self.restored) ?? dialect.controlMarkup
    for span in spans {
      guard let form = Dialect.Span.Form(rawValue: span.form) else {
        throw RestoreError.damaged("no span is '\(span.form)'")
      }
      dialect.spans.append(Dialect.Span(name: span.name, form: form, opener: span.opener, closer: span.closer))
    }
    return dialect
  }

  private static func restored(_ saved: ThinkTag) throws -> Dialect.ThinkTag {
    guard let role = Dialect.ThinkTag.Role(rawValue: saved.role) else {
      throw RestoreError.damaged("no think tag is '\(saved.role)'")
    }
    return Dialect.ThinkTag(saved.opener, saved.closer, role: role)
  }

  private static func restored(_ saved: ControlMarkup) throws -> Dialect.ControlMarkup {
    guard let form = Dialect.ControlMarkup.Form(rawValue: saved.form) else {
      throw RestoreError.damaged("no control markup is '\(saved.form)'")
    }
    return Dialect.ControlMarkup(form, opener: saved.opener, closer: saved.closer, shownKeys: saved.shownKeys)
  }

  func restoredLimits() throws -> Limits {
    var restored = Limits()
    for (name, value) in limits {
      guard let limit = Self.limitsByName[name], value >= 0 else {
        throw RestoreError.damaged("the limit '\(name)' is \(value)")
      }
      restored[keyPath: limit] = value
    }
    return restored
  }
}
