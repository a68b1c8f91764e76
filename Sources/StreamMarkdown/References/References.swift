import MDBytes

/// The link definitions read so far, and the sealed leaves that wait for one.
struct References: Sendable {
  /// A sealed leaf with a label that did not resolve.
  struct Use: Sendable {
    var path: [Int]
    var segments: [Segment]
    var size: Int
  }

  /// The definitions whose labels share a key.
  private struct Entry: Sendable {
    var labels: [[UInt8]] = []
    var source: [UInt8] = []
    /// How many bytes its uses have added, and the source offset from which it resolves no more.
    var expansion = 0
    var end = Int.max
  }

  /// The uses of a shorter definition add only a bounded multiple of their own size, and are not counted.
  private static let countedSize = 256

  let scope: MarkdownStream.DefinitionScope
  var exceeded: Set<Limits.Kind> = []
  private let expansionLimit: Int
  private var definitions: [String: Entry] = [:]
  private var waiting: [String: [Use]] = [:]
  /// The uses whose definition has arrived.
  private var due: [Use] = []

  init(scope: MarkdownStream.DefinitionScope, expansionLimit: Int) {
    self.scope = scope
    self.expansionLimit = expansionLimit
  }

  mutating func learn(_ new: [LinkDefinition]) {
    for definition in new where definitions[definition.key]?.labels.contains(definition.label) != true {
      definitions[definition.key, default: Entry()].labels.append(definition.label)
      definitions[definition.key]?.source += definition.source
      for use in waiting[definition.key] ?? [] {
        for segment in use.segments
        where definition.source.count >= Self.countedSize && segment.openKeys.contains(definition.key) {
          charge(definition.key, for: segment)
        }
        if due.last?.path != use.path { due.append(use) }
      }
    }
  }

  /// Learns the definitions that the dialect leaves in a paragraph's text.
  mutating func learn(visibleIn text: ArraySlice<UInt8>, parser: inout Parser) {
    guard parser.dialect.rules.contains(.citations) else { return }
    for line in VisibleDefinitions.lines(in: text) { learn(LinkDefinition.all(in: line, parser: &parser)) }
  }

  /// Whether an earlier use stays unresolved, so that the reader needs to see the definition itself.
  func mustShow(_ new: [LinkDefinition]) -> Bool {
    new.contains { scope == .laterText && waiting[$0.key] != nil && definitions[$0.key] == nil }
  }

  mutating func wait(_ use: Use) {
    let keys = Set(use.segments.flatMap(\.openKeys))
    for key in keys {
      if scope == .wholeDocument { waiting[key, default: []].append(use) } else { waiting[key] = [] }
    }
    // A definition further on in the same long paragraph.
    if scope == .wholeDocument, use.segments.count > 1, keys.contains(where: { definitions[$0] != nil }) {
      due.append(use)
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

  /// Returns the segment's inlines under the known definitions, and notes the keys that could still change them.
  mutating func resolve(_ segment: inout Segment, isFinal: Bool, parser: inout Parser)
    -> [Inline]
  {
    if isFinal, let limit = segment.text.exceededLimit { exceeded.insert(limit) }
    let keys =
      segment.text.bytes.holds("]") && segment.text.exceededLimit == nil ? LinkLabel.keys(in: segment.text.bytes) : []
    if isFinal { for key in keys { charge(key, for: segment) } }
    let result = parse(segment, keys: keys, parser: &parser)

    segment.openKeys = keys.isEmpty || !result.hasLooseBracket ? [] : keys
    if isFinal { noteDepth(of: result, in: segment.text, limit: parser.limits.spanDepth) }
    return result
  }

  mutating func noteDepth(of inlines: [Inline], in text: LeafText, limit: Int) {
    if text.bytes.count > limit, inlines.depth >= limit { exceeded.insert(.spanDepth) }
  }

  /// Parses the leaves whose definitions have arrived again, and returns the paths of those that changed.
  mutating func revise(_ blocks: inout SharedList<Block>, revision: Int, parser: inout Parser) -> [[Int]] {
    guard !due.isEmpty else { return [] }
    var seen: Set<[Int]> = []
    return due.take().filter { seen.insert($0.path).inserted }.compactMap { use in
      guard use.size <= parser.limits.revisedSize else {
        exceeded.insert(.revisedSize)
        return nil
      }
      let parsed = use.segments.flatMap {
        $0.trimming(parse($0, keys: LinkLabel.keys(in: $0.text.bytes), parser: &parser))
      }
      let didChange = blocks.update(at: use.path[...], revision: revision) { fields in
        guard case .inlines(let old) = fields.content, !old.elementsEqual(parsed) else { return false }
        (fields.content, fields.hasUnresolvedReference) = (.inlines(SharedList(sealed: parsed)), parsed.hasLooseBracket)
        return true
      }
      return didChange ? use.path : nil
    }
  }

  /// Hands cmark just the definitions that the text may need.
  private func parse(_ segment: Segment, keys: [String], parser: inout Parser) -> [Inline] {
    guard !keys.isEmpty else { return parser.inlines(of: segment.text, definitions: []) }
    let entries = keys.compactMap { definitions[$0] }.filter {
      segment.offset < $0.end && cost(of: $0, in: segment) <= expansionLimit
    }
    return parser.inlines(of: segment.text, definitions: entries.flatMap(\.source))
  }

  private func cost(of entry: Entry, in segment: Segment) -> Int {
    entry.source.count < Self.countedSize ? 0 : entry.source.count * segment.text.bytes.count { $0 == "]" }
  }

  private mutating func charge(_ key: String, for segment: Segment) {
    guard var entry = definitions[key], entry.end == .max, entry.source.count >= Self.countedSize else { return }
    entry.expansion += cost(of: entry, in: segment)
    if entry.expansion > expansionLimit {
      entry.end = segment.offset
      exceeded.insert(.definitionExpansion)
    }
    definitions[key] = entry
  }
}

extension [Inline] {
  /// A failed lookup leaves its closing bracket in the text.
  fileprivate var hasLooseBracket: Bool { containsText { $0.holds("]") } }

  fileprivate var depth: Int {
    reduce(0) { deepest, inline in
      if case .text = inline { return deepest }
      let children = inline.children
      return children.isEmpty ? deepest : Swift.max(deepest, children.depth + 1)
    }
  }
}
