import MDBytes
import MDRender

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
    let receivedCount = receivedCount + heldCount
    if list.sections.revision == drawnRevision, !isFinal, let open = list.open?.current {
      let safePrefix = safePrefix
      let isDrawn = open.version.withGrowth { growth in
        let frame = GrowthFrame(growth, ofSection: open.sectionID, receivedCount: receivedCount, safePrefix: safePrefix)
        return renderer.take(frame, into: &output)
      }
      if isDrawn { return }
    }
    drawSnapshot(with: &renderer, showsReasoning: showsReasoning, receivedCount: receivedCount, into: &output)
  }

  @inline(never) private mutating func drawSnapshot(
    with renderer: inout some ByteRenderer, showsReasoning: Bool, receivedCount: Int, into output: inout ByteBuffer
  ) {
    var snapshot = snapshot(showsReasoning: showsReasoning)
    snapshot.receivedCount = receivedCount
    if let written = renderer.draw(consume snapshot, into: &output) { list.release(written) }
    list.releaseCompleteParts()
    drawnRevision = list.sections.revision
  }
}
