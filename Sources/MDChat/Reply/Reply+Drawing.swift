import MDBytes
import MDRender
import StreamMarkdown

extension Reply {
  /// Adds the next frame to `output`, and forgets what the renderer will not need again. No other may still need that.
  ///
  /// While only the open text has changed since the last frame, the renderer is offered what has grown. Only if that is
  /// not enough does it get a snapshot.
  ///
  /// - Parameter heldCount: How many more bytes have arrived than the reply has been given.
  package mutating func draw(
    with renderer: inout some ByteRenderer, showsReasoning: Bool, heldCount: Int = 0, into output: inout ByteBuffer
  ) {
    let hasSameSections = list.sections.revision == drawnRevision
    if hasSameSections, offerGrowth(heldCount: heldCount, to: { renderer.take($0, into: &output) }) { return }
    drawSnapshot(with: &renderer, showsReasoning: showsReasoning, heldCount: heldCount, into: &output)
  }

  /// Lends what the open text has gained, and returns whether it was taken.
  @inline(__always) package func offerGrowth(heldCount: Int = 0, to take: (GrowthFrame) -> Bool) -> Bool {
    guard !isFinal, let sectionID = list.open?.sectionID, let version = list.open?.version else { return false }
    let readCount = list.received + thinkTags.consumedCount
    let receivedCount = readCount + thinkTags.heldCount + heldCount
    return version.withGrowth {
      take(GrowthFrame($0, ofSection: sectionID, receivedCount: receivedCount, safePrefix: readCount - $0.unsafeCount))
    }
  }

  @inline(never) private mutating func drawSnapshot(
    with renderer: inout some ByteRenderer, showsReasoning: Bool, heldCount: Int, into output: inout ByteBuffer
  ) {
    var snapshot = snapshot(showsReasoning: showsReasoning)
    snapshot.receivedCount += heldCount
    if let written = renderer.draw(consume snapshot, into: &output) { list.release(written) }
    list.releaseCompleteParts()
    drawnRevision = list.sections.revision
  }
}
