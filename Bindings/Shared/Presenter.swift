import MDBytes
import MDChat
import MDRender
import StreamWire

/// Folds events into a reply, and gathers its frames until the host takes them.
///
/// It draws where the command does, so that both write the same bytes.
struct Presenter {
  private var reply: Reply
  private let frames: any FrameSource
  private var output = ByteBuffer()
  private var warnings: [String] = []
  private var needsFrame = false

  init(reply: Reply, frames: any FrameSource) {
    self.reply = reply
    self.frames = frames
  }

  var status: Status { Status(reply.failure) }

  /// A line for each warning and notice.
  var message: String { (warnings + reply.notices).map { $0.withVisibleControls }.joined(separator: "\n") }

  mutating func apply(_ events: [WireEvent]) {
    for event in events { apply(event) }
  }

  mutating func cancel() {
    guard !reply.isFinal else { return }
    reply.cancel()
    needsFrame = true
  }

  /// Makes the next output hold a frame even if no event comes, as after a change of the screen.
  mutating func invalidate() {
    if !reply.isFinal { needsFrame = true }
  }

  /// Exchanges the frames so far for the bytes that the host had last, whose memory then serves again.
  mutating func takeOutput(into lent: inout LentText) {
    draw()
    lent.exchange(for: &output)
  }

  private mutating func apply(_ event: WireEvent) {
    switch event {
    case .warning(let message): return warn(message)
    case .text where reply.isFinal: return warn("text after the end of the stream was left out")
    case _ where reply.isFinal: return
    case .stepReset: warn("the server withdrew part of the answer, which had been printed")
    // Where an open card is printed must not depend on how the bytes arrived.
    case .card, .cardEnd, .end: draw()
    default: break
    }
    reply.apply(event)
    needsFrame = true
  }

  private mutating func draw() {
    guard needsFrame else { return }
    needsFrame = false
    frames.draw(&reply, into: &output)
  }

  private mutating func warn(_ message: String) {
    if !warnings.contains(message) { warnings.append(message) }
  }
}
