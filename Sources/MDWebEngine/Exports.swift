// What engine.js calls for markdown. Times are in milliseconds. A text that is returned ends in a zero byte, and lasts
// until the next.

import MDBytes
import MDChat
import MDPlayback
import MDRender
import StreamWire

public typealias Handle = UnsafeMutableRawPointer
public typealias Text = UnsafePointer<CChar>

// WebAssembly runs this on one thread.
nonisolated(unsafe) private var lent = LentText()
nonisolated(unsafe) private var choices = Session.Choices()

func session(_ handle: Handle) -> Session {
  Unmanaged.fromOpaque(handle).takeUnretainedValue()
}

func time(_ milliseconds: Double) -> Duration {
  .microseconds(Int64(milliseconds * 1000))
}

func choose(_ name: Text, _ value: Text, among options: [Option<Settings>]) -> Text? {
  do {
    try choices.settings.set(String(cString: name), to: String(cString: value), among: options)
    return nil
  } catch {
    return lent.lend(error.message)
  }
}

/// Sets an option of the next session. Returns nil, or else why it is refused.
@c(engine_set) public func setOption(_ name: Text, _ value: Text) -> Text? {
  choose(name, value, among: Option.content + Option.pacing)
}

@c(engine_new) public func makeSession(_ idPrefix: Text, _ readsCiteLinks: Bool) -> Handle {
  defer { choices = Session.Choices() }
  choices.annotation.idPrefix = String(cString: idPrefix)
  choices.annotation.readsCiteLinks = readsCiteLinks
  return Unmanaged.passRetained(Session(choices)).toOpaque()
}

@c(engine_free) public func freeSession(_ handle: Handle) {
  Unmanaged<Session>.fromOpaque(handle).release()
}

/// Takes markdown in whole characters.
@c(engine_write) public func write(_ handle: Handle, _ start: UnsafePointer<UInt8>, _ count: Int, _ now: Double) {
  let text = String(bytes: UnsafeBufferPointer(start: start, count: count))
  session(handle).playback.add([.text(text)], at: time(now))
}

@c(engine_end) public func end(_ handle: Handle, _ now: Double) {
  session(handle).playback.add([.end], at: time(now))
}

/// Says that the connection has broken. The end or the cancelling follows.
@c(engine_fail) public func fail(_ handle: Handle, _ message: Text, _ now: Double) {
  let failure = Failure(.connection, message: String(cString: message))
  session(handle).playback.add([.failure(failure)], at: time(now))
}

@c(engine_cancel) public func cancel(_ handle: Handle) {
  session(handle).playback.stop(adding: [])
}

/// The lines of patches that are due. At an infinite time, all are.
@c(engine_draw) public func draw(_ handle: Handle, _ now: Double) -> Text? {
  let playback = session(handle).playback
  playback.advance(to: now.isFinite ? time(now) : nil)
  playback.draw()
  lent.exchange(for: &playback.output)
  return lent.start
}

/// When there is more to draw. Infinite while nothing waits.
@c(engine_due) public func due(_ handle: Handle) -> Double {
  session(handle).playback.nextFrame.map { $0 / .milliseconds(1) } ?? .infinity
}

@c(engine_status) public func status(_ handle: Handle) -> Int32 {
  session(handle).playback.status.rawValue
}

@c(engine_message) public func message(_ handle: Handle) -> Text? {
  lent.lend(session(handle).playback.outcome.message)
}

@c(engine_summary) public func summary(_ handle: Handle) -> Text? {
  var json = session(handle).playback.reply.summary
  lent.exchange(for: &json)
  return lent.start
}
