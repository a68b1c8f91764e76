// What engine.js calls. Times are in milliseconds. A text that is returned ends in a zero byte, and lasts until the next.

import MDBytes
import MDChat
import MDPlayback

public typealias Handle = UnsafeMutableRawPointer

// WebAssembly runs this on one thread.
nonisolated(unsafe) private var lent = LentText()
/// The options for the next session.
nonisolated(unsafe) private var settings = Settings()

private func session(_ handle: Handle) -> Session {
  Unmanaged.fromOpaque(handle).takeUnretainedValue()
}

private func time(_ milliseconds: Double) -> Duration {
  .microseconds(Int64(milliseconds * 1000))
}

/// Returns nil, or else why the option is refused. The options before it are then forgotten.
@c(engine_set) public func setOption(_ name: UnsafePointer<CChar>, _ value: UnsafePointer<CChar>) -> UnsafePointer<
  CChar
>? {
  do {
    try settings.set(String(cString: name), to: String(cString: value), among: Session.options)
    try settings.refuseDemands(beyond: .patches)
    return nil
  } catch {
    settings = Settings()
    return lent.lend(error.message)
  }
}

@c(engine_new) public func makeSession() -> Handle {
  defer { settings = Settings() }
  return Unmanaged.passRetained(Session(settings: settings)).toOpaque()
}

@c(engine_free) public func freeSession(_ handle: Handle) {
  Unmanaged<Session>.fromOpaque(handle).release()
}

@c(engine_write) public func write(_ handle: Handle, _ start: UnsafePointer<UInt8>, _ count: Int, _ now: Double) {
  let session = session(handle)
  session.playback.add(session.input.events(in: UnsafeBufferPointer(start: start, count: count)), at: time(now))
}

@c(engine_end) public func end(_ handle: Handle, _ now: Double) {
  let session = session(handle)
  session.playback.add(session.input.lastEvents(), at: time(now))
}

@c(engine_cancel) public func cancel(_ handle: Handle) {
  let session = session(handle)
  session.playback.stop(adding: session.input.heldText())
}

/// The lines of patches that are due. At an infinite time, all are.
@c(engine_draw) public func draw(_ handle: Handle, _ now: Double) -> UnsafePointer<CChar>? {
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

@c(engine_message) public func message(_ handle: Handle) -> UnsafePointer<CChar>? {
  lent.lend(session(handle).playback.outcome.message)
}
