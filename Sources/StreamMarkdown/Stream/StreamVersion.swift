import MDBytes

/// All that a renderer sees of a stream at one moment.
///
/// Three deltas in four only lengthen the plain text or the line of code that the blocks end in. Those go to ``growth``,
/// from which a renderer takes them as they are. The tree catches up when someone asks for it.
@usableFromInline
package struct StreamVersion: Sendable {
  /// Growth joins the tree at this size, so that catching up never costs much.
  private static let growthLimit = 1024

  /// The blocks, whose open leaf may lack the end of ``growth``.
  package internal(set) var outline = SharedList<Block>()
  /// What has been added to the open leaf since ``Revisions/reshape``.
  @usableFromInline private(set) var growth = ByteBuffer()
  @usableFromInline package internal(set) var revisions = Revisions()
  @usableFromInline package internal(set) var safePrefix = 0
  @usableFromInline package internal(set) var receivedCount = 0
  package internal(set) var isFinished = false
  /// Whether a definition may yet revise a sealed block.
  package internal(set) var mayRevise = false
  /// If the stream was interrupted, the leaves that start from this offset on were cut off.
  package internal(set) var cutOffset: Int?
  package internal(set) var late = LateDefinitions.none

  /// How much of the growth the outline has, and where all of it ends in the source.
  fileprivate var joinedCount = 0
  private var growthEnd = 0

  /// Blocks that come from no stream.
  package init(blocks: SharedList<Block> = SharedList()) {
    outline = blocks
  }

  fileprivate var caughtUp: SharedList<Block> {
    var blocks = outline
    join(to: &blocks)
    return blocks
  }

  /// Lengthens the text that the blocks end in, up to a source offset.
  @inline(__always) mutating func grow(by text: Bytes, to end: Int) {
    if growth.count >= Self.growthLimit { _ = startReshaping() }
    growth.append(text)
    growthEnd = end
    revisions.latest += 1
  }

  /// Must come before any change to the outline. Returns the revision for the blocks that change.
  mutating func startReshaping() -> Int {
    catchUp()
    growth.removeAll()
    joinedCount = 0
    revisions.latest += 1
    revisions.reshape = revisions.latest
    return revisions.latest
  }

  /// Shows what some commits have built, the last of which had this revision.
  mutating func show(committed blocks: SharedList<Block>, revision: Int) {
    growth.removeAll()
    joinedCount = 0
    outline = blocks
    revisions = Revisions(latest: revision, reshape: revision, rewrite: revision, commit: revision)
  }

  /// Gives the outline all the growth.
  mutating func catchUp() {
    guard joinedCount < growth.count else { return }
    var blocks = exchange(&outline, with: SharedList())
    join(to: &blocks)
    outline = blocks
    joinedCount = growth.count
  }

  @inline(__always) private func join(to blocks: inout SharedList<Block>) {
    let text = growth.withBytes { String(valid: $0.part(joinedCount...)) }
    blocks.growOpenLeaf(to: growthEnd, revision: revisions.latest) { [growthEnd] leaf in
      if leaf.lines.isEmpty { leaf.text.appendText(text, upTo: growthEnd) } else { leaf.lines.tip?.append(text) }
    }
  }
}

extension Boxed<StreamVersion> {
  // These read the fields in place. A method of the version itself would be given a copy of it.

  package var blocks: SharedList<Block> {
    wrappedValue.joinedCount < wrappedValue.growth.count ? wrappedValue.caughtUp : wrappedValue.outline
  }

  package var growthCount: Int { wrappedValue.growth.count }

  @inlinable @inline(__always) package func withGrowth<Result>(_ body: (Growth) -> Result) -> Result {
    let revisions = wrappedValue.revisions
    let unsafeCount = wrappedValue.receivedCount - wrappedValue.safePrefix
    return wrappedValue.growth.withBytes { body(Growth(text: $0, revisions: revisions, unsafeCount: unsafeCount)) }
  }
}
