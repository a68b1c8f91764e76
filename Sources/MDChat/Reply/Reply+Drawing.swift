import MDBytes
import MDRender
import StreamMarkdown

/// When a frame is drawn.
package struct Frame {
  package let time: Duration
  /// How many more bytes have arrived than the reply has been given.
  package let heldCount: Int
  /// False if another renderer has yet to read the reply.
  package let mayRelease: Bool

  package init(time: Duration = .zero, heldCount: Int = 0, mayRelease: Bool = true) {
    self.time = time
    self.heldCount = heldCount
    self.mayRelease = mayRelease
  }
}

extension Reply {
  /// Adds the next frame to `output`, and forgets what the renderer will not need again.
  ///
  /// While only the open text has changed since the last frame, the renderer is offered what has grown. Only if that is
  /// not enough does it get a snapshot.
  package mutating func draw(
    with renderer: inout some ByteRenderer, showsReasoning: Bool, at frame: Frame = Frame(),
    into output: inout ByteBuffer
  ) {
    let hasSameSections = list.sections.revision == drawnRevision
    if hasSameSections, offerGrowth(heldCount: frame.heldCount, to: { renderer.take($0, into: &output) }) { return }
    drawSnapshot(with: &renderer, showsReasoning: showsReasoning, at: frame, into: &output)
  }

  /// Lends what the open text has gained, and returns whether it was taken.
  @inline(__always) package func offerGrowth(heldCount: Int = 0, to take: (GrowthFrame) -> Bool) -> Bool {
    guard !isFinal, let sectionID = list.open?.sectionID, let version = list.open?.version else { return false }
    let readCount = list.received + splitter.consumedCount
    let receivedCount = readCount + splitter.heldCount + heldCount
    return version.withGrowth {
      take(GrowthFrame($0, ofSection: sectionID, receivedCount: receivedCount, safePrefix: readCount - $0.unsafeCount))
    }
  }

  @inline(never) private mutating func drawSnapshot(
    with renderer: inout some ByteRenderer, showsReasoning: Bool, at frame: Frame, into output: inout ByteBuffer
  ) {
    var snapshot = snapshot(showsReasoning: showsReasoning)
    snapshot.receivedCount += frame.heldCount
    let written = renderer.draw(consume snapshot, into: &output)
    guard frame.mayRelease else { return }
    if let written { release(written) }
    releaseCompleteParts()
    drawnRevision = list.sections.revision
  }
}
