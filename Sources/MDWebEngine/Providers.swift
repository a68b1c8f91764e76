// What engine.js calls for a provider's response. The code that only these reach is a file of its own, loaded on first need.

import MDPlayback
import StreamWire

/// As `engine_set`, for the options that name a format.
@c(providers_set) public func setWireOption(_ name: Text, _ value: Text) -> Text? {
  choose(name, value, among: Option.wire)
}

@c(providers_write) public func decode(_ handle: Handle, _ start: UnsafePointer<UInt8>, _ count: Int, _ now: Double) {
  addEvents(to: handle, at: now) { $0.decode(UnsafeBufferPointer(start: start, count: count)) }
}

@c(providers_end) public func finishDecoding(_ handle: Handle, _ now: Double) {
  addEvents(to: handle, at: now) { $0.finish() }
}

/// Gives up the text that is held back, before a failure or a cancelling.
@c(providers_stop) public func stopDecoding(_ handle: Handle, _ now: Double) {
  addEvents(to: handle, at: now) { $0.stop() }
}

private func addEvents(to handle: Handle, at now: Double, from read: (inout WireDecoder) -> [WireEvent]) {
  let session = session(handle)
  var decoder = session.decoder.take() ?? session.playback.settings.decoder
  session.playback.add(read(&decoder), at: time(now))
  session.decoder = decoder
}
