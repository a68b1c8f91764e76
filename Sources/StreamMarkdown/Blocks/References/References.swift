import MDBytes

/// A stretch of a leaf that is parsed by itself. Most leaves are one.
struct Segment: Sendable {
  var text: LeafText
  let ending: Ending
  /// Where it lies in the source, near enough to put the uses of a definition in order.
  let offset: Int
  /// The labels in it that no definition has resolved.
  var openKeys: [String] = []
}

/// What definitions have done to blocks that were sealed before them, in order.
package struct LateDefinitions: Sendable {
  /// Shared by all the streams that have had none.
  static let none = Boxed(wrappedValue: LateDefinitions())

  /// The path of each leaf that was revised, and its top-level block after that, which may have been released.
  package var revisedLeaves = SharedList<(path: [Int], top: Block)>()
  /// How many those are. Each frame asks.
  package var revisionCount = 0
  /// Those that the tree does not show, each with the source offset of its first use.
  package var hidden = SharedList<(firstUse: Int, text: String)>()
}

/// The link definitions that a stream has read, for another that reads the same text.
package struct KnownDefinitions: Sendable {
  fileprivate let entries: [String: References.Entry]
}

/// The link definitions read so far, and the sealed leaves that wait for one.
struct References: Sendable {
  /// A sealed leaf with a label that did not resolve.
  struct Use: Sendable {
    let path: [Int]
    let segments: [Segment]
    let range: Range<Int>
  }

  /// The definitions whose labels share a key.
  fileprivate struct Entry: Sendable {
    var labels: [[UInt8]] = []
    var source: [UInt8] = []
    /// How many bytes its uses have added, and the source offset from which it resolves no more.
    var expansion = 0
    var end = Int.max
  }

  /// The uses of a shorter definition add only a bounded multiple of their own size, and are not counted.
  private static let countedSize = 256

  /// Whether a definition also resolves the uses before it.
  let isRetroactive: Bool
  var exceeded: Set<Limits.Kind> = []
  private(set) var late = LateDefinitions.none
  private let expansionLimit: Int
  private var definitions: [String: Entry]
  /// The source offset of the first use of each label that did not resolve.
  private var firstUses: [String: Int] = [:]
  private var waiting: [String: [Use]] = [:]
  /// The indices of the top-level blocks that hold those uses, in order, until they are released.
  private var waitingTops: ArraySlice<Int> = []
  /// Those of them that have been released, and are still revised.
  private var setAside: [Int: Block] = [:]
  /// The uses whose definition has arrived.
  private var due: [Use] = []

  init(isRetroactive: Bool, expansionLimit: Int, knowing known: KnownDefinitions?) {
    self.isRetroactive = isRetroactive
    self.expansionLimit = expansionLimit
    definitions = known?.entries.mapValues { Entry(labels: $0.labels, source: $0.source) } ?? [:]
  }

  var known: KnownDefinitions? { definitions.isEmpty ? nil : KnownDefinitions(entries: definitions) }

  mutating func learn(_ new: [LinkDefinition], areHidden: Bool = false) {
    for definition in new where definitions[definition.key]?.labels.contains(definition.label) != true {
      definitions[definition.key, default: Entry()].labels.append(definition.label)
      definitions[definition.key]?.source += definition.source
      if areHidden, let firstUse = firstUses[definition.key] {
        late.wrappedValue.hidden.appendSealed((firstUse, definition.text))
      }
      for use in waiting[definition.key] ?? [] {
        for segment in use.segments where segment.openKeys.contains(definition.key) {
          charge(definition.key, for: segment)
        }
        due.append(use)
      }
    }
  }

  /// Learns the definitions that the dialect leaves in a paragraph's text.
  mutating func learn(visibleIn text: LeafText, grammar: InlineGrammar) {
    guard grammar.dialect.rules.contains(.citations) else { return }
    for line in text.bytes.withBytes(LinkDefinition.lines) { learn(LinkDefinition.all(in: line, grammar: grammar)) }
  }

  /// Whether an earlier use stays unresolved, so that the reader needs to see the definition itself.
  func mustShow(_ new: [LinkDefinition]) -> Bool {
    !isRetroactive && new.contains { firstUses[$0.key] != nil && definitions[$0.key] == nil }
  }

  mutating func wait(_ use: Use) {
    let keys = Set(use.segments.flatMap { $0.openKeys })
    for key in keys where firstUses[key] == nil { firstUses[key] = use.range.lowerBound }
    guard isRetroactive else { return }
    for key in keys { waiting[key, default: []].append(use) }
    if waitingTops.last != use.path[0] { waitingTops.append(use.path[0]) }
    // A definition further on in the same long paragraph.
    if use.segments.count > 1, keys.contains(where: { definitions[$0] != nil }) { due.append(use) }
  }

  /// Sets aside the blocks that are about to be released and wait for a definition.
  mutating func keep(_ blocks: SharedList<Block>, before end: Int) {
    while let index = waitingTops.first, index < end {
      setAside[index] = blocks[index]
      waitingTops.removeFirst()
    }
  }

  /// Forgets the uses in released blocks.
  mutating func release(before index: Int) {
    guard waitingTops.first ?? index < index else { return }
    waitingTops = waitingTops.drop { $0 < index }
    for (key, uses) in waiting where uses[0].path[0] < index {
      let kept = Array(uses.drop { $0.path[0] < index })
      waiting[key] = kept.isEmpty ? nil : kept
    }
  }

  /// Adds the segment's inlines under the known definitions, and notes the keys that could still change them.
  ///
  /// - Parameter isFinal: Whether this reading counts towards the limits.
  mutating func resolve(
    _ segment: inout Segment, into content: inout InlineContent, isFinal: Bool, grammar: InlineGrammar
  ) {
    var parser = InlineParser(segment.text, after: exchange(&content, with: InlineContent()), grammar: grammar)
    parser.finish(ending: segment.ending) { keys in
      if isFinal { for key in keys { charge(key, for: segment) } }
      return source(of: keys, for: segment)
    }
    content = parser.builder.content
    segment.openKeys = parser.builder.openKeys
    if isFinal, let limit = parser.builder.exceededLimit { exceeded.insert(limit) }
  }

  /// Just the definitions that some labels may need. A preview, which has no segment, gets only the short ones.
  func source(of keys: [String], for segment: Segment? = nil) -> [UInt8] {
    let entries = keys.compactMap { definitions[$0] }.filter { entry in
      guard let segment else { return entry.source.count < 8 * Self.countedSize }
      return segment.offset < entry.end && cost(of: entry, in: segment) <= expansionLimit
    }
    return entries.flatMap { $0.source }
  }

  /// Parses the leaves whose definitions have arrived again, and returns the paths of those in `blocks` that changed.
  mutating func revise(_ blocks: inout SharedList<Block>, revision: Int, grammar: InlineGrammar) -> [[Int]] {
    guard !due.isEmpty else { return [] }
    var seen: Set<[Int]> = []
    let uses = due.take().filter { seen.insert($0.path).inserted }
    let paths = uses.filter { revise($0, in: &blocks, revision: revision, grammar: grammar) }.map { $0.path }
    for path in paths { late.wrappedValue.revisedLeaves.appendSealed((path, setAside[path[0]] ?? blocks[path[0]])) }
    late.wrappedValue.revisionCount += paths.count
    return paths.filter { $0[0] >= blocks.startIndex }
  }

  private mutating func revise(_ use: Use, in blocks: inout SharedList<Block>, revision: Int, grammar: InlineGrammar)
    -> Bool
  {
    guard use.range.count <= grammar.limits.revisedSize else {
      exceeded.insert(.revisedSize)
      return false
    }
    var content = InlineContent()
    var isUnresolved = false
    for var segment in use.segments {
      resolve(&segment, into: &content, isFinal: false, grammar: grammar)
      content.seal()
      if !segment.openKeys.isEmpty { isUnresolved = true }
    }
    let index = use.path[0]
    guard var top = setAside[index] ?? blocks.element(at: index) else { return false }
    guard let old = top.descendant(at: use.path.dropFirst()), old.inlines != content.inlines else { return false }
    top.update(at: use.path.dropFirst(), revision: revision) { fields in
      fields.text = content
      fields.hasUnresolvedReference = isUnresolved
    }
    if index < blocks.startIndex { setAside[index] = top } else { blocks.change(at: index) { $0 = top } }
    return true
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
