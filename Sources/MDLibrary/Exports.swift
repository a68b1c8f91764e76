// The functions of streammarkdown.h, which documents them.

import MDPlayback

private func stream(_ handle: OpaquePointer?) -> Stream? {
  handle.map { Unmanaged.fromOpaque(UnsafeRawPointer($0)).takeUnretainedValue() }
}

private func status(of handle: OpaquePointer?, after call: (Stream) -> Int32) -> Int32 {
  stream(handle).map(call) ?? Stream.misuse
}

private func constant(_ text: StaticString) -> UnsafePointer<CChar> {
  UnsafeRawPointer(text.utf8Start).assumingMemoryBound(to: CChar.self)
}

@c(smd_new) public func makeStream() -> OpaquePointer {
  OpaquePointer(Unmanaged.passRetained(Stream()).toOpaque())
}

@c(smd_set) public func set(_ handle: OpaquePointer?, _ name: UnsafePointer<CChar>?, _ value: UnsafePointer<CChar>?)
  -> Int32
{
  status(of: handle) { stream in
    guard let name, let value else { return stream.refuse("an option needs a name and a value") }
    return stream.set(String(cString: name), to: String(cString: value))
  }
}

@c(smd_use_terminal) public func useTerminal(_ handle: OpaquePointer?) -> Int32 {
  status(of: handle) { $0.useTerminal() }
}

@c(smd_keep) public func keep(_ handle: OpaquePointer?) -> Int32 {
  status(of: handle) { $0.keep() }
}

@c(smd_resize) public func resize(_ handle: OpaquePointer?, _ columns: Int32, _ rows: Int32) -> Int32 {
  status(of: handle) { $0.resize(to: (Int(columns), Int(rows))) }
}

@c(smd_feed) public func feed(_ handle: OpaquePointer?, _ bytes: UnsafeRawPointer?, _ count: Int) -> Int32 {
  status(of: handle) { stream in
    // A failed read's -1 arrives as a size.
    guard count >= 0 else { return stream.refuse("the count is too large") }
    guard bytes != nil || count == 0 else { return stream.refuse("the bytes are NULL") }
    return stream.feed(UnsafeBufferPointer(start: bytes?.assumingMemoryBound(to: UInt8.self), count: count))
  }
}

@c(smd_finish) public func finish(_ handle: OpaquePointer?) -> Int32 {
  status(of: handle) { $0.finish() }
}

@c(smd_cancel) public func cancel(_ handle: OpaquePointer?) -> Int32 {
  status(of: handle) { $0.cancel() }
}

@c(smd_take) public func take(_ handle: OpaquePointer?, _ count: UnsafeMutablePointer<Int>?) -> UnsafePointer<CChar> {
  let output = stream(handle)?.takeOutput()
  count?.pointee = output?.count ?? 0
  return output?.start ?? constant("")
}

@c(smd_snapshot) public func snapshot(
  _ handle: OpaquePointer?, _ look: UnsafePointer<CChar>?, _ count: UnsafeMutablePointer<Int>?
) -> UnsafePointer<CChar>? {
  let text = stream(handle)?.snapshot(as: look.map { String(cString: $0) } ?? "")
  count?.pointee = text?.count ?? 0
  return text?.start
}

@c(smd_summary) public func summary(_ handle: OpaquePointer?) -> UnsafePointer<CChar>? {
  stream(handle)?.summary()?.start
}

@c(smd_status) public func currentStatus(_ handle: OpaquePointer?) -> Int32 {
  status(of: handle) { $0.status }
}

@c(smd_message) public func message(_ handle: OpaquePointer?) -> UnsafePointer<CChar> {
  stream(handle)?.message() ?? constant("the stream is NULL")
}

@c(smd_free) public func freeStream(_ handle: OpaquePointer?) {
  guard let handle else { return }
  Unmanaged<Stream>.fromOpaque(UnsafeRawPointer(handle)).release()
}
