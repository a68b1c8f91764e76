import StreamMarkdown

/// How a reply's text was read. A rule that a later release adds does not change what was shown.
struct SavedReading: Codable {
  struct Span: Codable {
    let name: String
    let form: String
    let opener: String
    let closer: String
  }

  private static var limitsByName: [String: WritableKeyPath<Limits, Int>] {
    [
      "containerDepth": \.containerDepth, "spanDepth": \.spanDepth, "tableColumns": \.tableColumns,
      "tablePadding": \.tablePadding, "failedTables": \.failedTables, "blankLines": \.blankLines,
      "openSpanSize": \.openSpanSize, "openMarkers": \.openMarkers, "wordLength": \.wordLength,
      "costlyPatterns": \.costlyPatterns, "definitionExpansion": \.definitionExpansion, "revisedSize": \.revisedSize,
    ]
  }

  /// The raw value of `Dialect.Rules`.
  let rules: UInt32
  let isGFM: Bool
  let spans: [Span]
  /// Whether a link definition resolves the uses before it.
  let revises: Bool
  /// Those that the host has changed.
  let limits: [String: Int]

  init(of list: PartList) {
    rules = list.dialect.rules.rawValue
    isGFM = list.dialect.hasGitHubExtensions
    spans = list.dialect.spans.map { Span(name: $0.name, form: $0.form.rawValue, opener: $0.opener, closer: $0.closer) }
    revises = list.definitions == .wholeDocument
    let changed = Self.limitsByName.filter { list.limits[keyPath: $0.value] != Limits()[keyPath: $0.value] }
    limits = changed.mapValues { list.limits[keyPath: $0] }
  }

  func dialect() throws -> Dialect {
    var dialect = isGFM ? Dialect.gfm : .commonmark
    dialect.rules = Dialect.Rules(rawValue: rules)
    for span in spans {
      guard let form = Dialect.Span.Form(rawValue: span.form) else {
        throw RestoreError.damaged("no span is '\(span.form)'")
      }
      dialect.spans.append(Dialect.Span(name: span.name, form: form, opener: span.opener, closer: span.closer))
    }
    return dialect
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
