import MDChat
import MDRender
import StreamMarkdown
import StreamWire

/// One answer on a page: bytes go in, are paced, and come out as patches.
final class Session {
  private var input: Input
  private var pacer: EventPacer
  private var presenter: Presenter

  init(settings: Settings) {
    let common = settings.common
    var options = common.htmlOptions
    options.drawsDiagrams = common.drawsDiagrams ?? true
    let frames = Frames(PatchRenderer(options: options), showsReasoning: common.showsReasoning)
    input = Input(settings: settings)
    pacer = EventPacer(pace: settings.pace, pacesReasoning: common.showsReasoning)
    presenter = Presenter(reply: common.reply(definitions: .wholeDocument), frames: frames)
  }

  var status: Status { presenter.status }
  var message: String { presenter.message }
  var nextFrame: Duration? { pacer.nextFrame }

  func write(_ bytes: UnsafeBufferPointer<UInt8>, at now: Duration) {
    pacer.add(input.events(in: bytes), at: now)
  }

  func end(at now: Duration) {
    pacer.add(input.lastEvents(), at: now)
  }

  func cancel() {
    presenter.apply(pacer.takeAll() + input.heldText())
    presenter.cancel()
  }

  /// The patches for what is due at this time, or with nil for all that has arrived.
  func draw(at now: Duration?, into lent: inout LentText) {
    let events = if let now { pacer.take(at: now) } else { pacer.takeAll() }
    presenter.apply(events)
    presenter.takeOutput(into: &lent)
  }
}
