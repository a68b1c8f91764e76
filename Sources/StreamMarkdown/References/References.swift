import Bytes

/// The link definitions read so far, and the sealed leaves that wait for one.
struct References: Sendable {
  /// A sealed leaf with a label that did not resolve.
  struct Use: Sendable {
    var path: [Int]
    var source: [UInt8]
    /// How many of the leaf's inlines come before `source`, which then opens with their stand-in.
    var settledCount: Int
  }

  let scope: MarkdownStream.DefinitionScope
  private var definitions: [String: [LinkDefinition]] = [:]
  private var waiting: [String: [Use]] = [:]
  /// The uses whose definition has arrived.
  private var due: [Use] = []

  init(scope: MarkdownStream.DefinitionScope) {
    self.scope = scope
  }

  mutating func learn(_ new: [LinkDefinition]) {
    for definition in new where definitions[definition.key]?.contains(where: { $0.label == definition.label }) != true {
      definitions[definition.key, default: []].append(definition)
      due += waiting[definition.key] ?? []
    }
  }

  /// Whether an earlier use stays unresolved, so that the reader needs to see the definition itself.
  func mustShow(_ new: [LinkDefinition]) -> Bool {
    new.contains { scope == .laterText && waiting[$0.key] != nil && definitions[$0.key] == nil }
  }

  mutating func wait(_ use: Use, for keys: [String]) {
    for key in keys {
      if scope == .wholeDocument { waiting[key, default: []].append(use) } else { waiting[key] = [] }
    }
  }

  /// Forgets the uses in released blocks.
  mutating func release(before index: Int) {
    guard scope == .wholeDocument else { return }
    for (key, uses) in waiting where uses[0].path[0] < index {
      let kept = Array(uses.drop { $0.path[0] < index })
      waiting[key] = kept.isEmpty ? nil : kept
    }
  }

  /// Parses a leaf's text with just the definitions that it may need.
  func inlines(of source: [UInt8], parser: inout Parser) -> [Inline] {
    let needed = LinkLabel.keys(in: source).flatMap { definitions[$0] ?? [] }.flatMap(\.source)
    return parser.inlines(of: [source], definitions: needed).first ?? []
  }

  /// Applies the known definitions to a leaf of a window, and returns the keys that could still change it.
  ///
  /// A window's own definitions are not to be trusted: one may be unfinished, or repeat an earlier label.
  func resolve(_ text: inout ParsedBlock.Text, parser: inout Parser, distrustingWindow: Bool) -> [String] {
    guard text.source.contains(where: { $0 == "]" }), distrustingWindow || text.inlines.hasLooseBracket else {
      return []
    }
    let keys = LinkLabel.keys(in: text.source)
    if distrustingWindow || keys.contains(where: { definitions[$0] != nil }) {
      text.inlines = inlines(of: text.source, parser: &parser)
    }
    return text.inlines.hasLooseBracket ? keys : []
  }

  /// Parses the leaves whose definitions have arrived again, and returns the paths of those that changed.
  mutating func revise(_ blocks: inout SharedList<Block>, revision: Int, parser: inout Parser) -> [[Int]] {
    guard !due.isEmpty else { return [] }
    defer { due = [] }
    var seen: Set<[Int]> = []
    return due.filter { seen.insert($0.path).inserted }.compactMap { use in
      let parsed = inlines(of: use.source, parser: &parser)
      let didChange = blocks.update(at: use.path[...], revision: revision) { fields in
        guard case .inlines(let old) = fields.content else { return false }
        let tail = parsed.dropFirst(use.settledCount == 0 ? 0 : SettledLines.standInInlineCount)
        var new = SharedList<Inline>()
        new.sealed.append(contentsOf: Array(old.prefix(use.settledCount)) + tail)
        (fields.content, fields.hasUnresolvedReference) = (.inlines(new), parsed.hasLooseBracket)
        return new != old
      }
      return didChange ? use.path : nil
    }
  }
}

extension [Inline] {
  /// A failed lookup leaves its closing bracket in the text.
  fileprivate var hasLooseBracket: Bool { containsText { $0.contains { $0 == "]" } } }
}
