import MDPlayback
import StreamWire

#if PROVIDERS
  /// Reads a response of any provider.
  struct Input {
    static let options = Option.wire

    private var decoder: WireDecoder

    init(settings: Settings) {
      decoder = settings.decoder
    }

    mutating func events(in bytes: UnsafeBufferPointer<UInt8>) -> [WireEvent] { decoder.decode(bytes) }
    mutating func lastEvents() -> [WireEvent] { decoder.finish() }
    mutating func heldText() -> [WireEvent] { decoder.stop() }
  }
#else
  /// Reads markdown in whole characters. It names no decoder, so the providers' code stays out of this engine.
  struct Input {
    static let options: [Option<Settings>] = []

    init(settings: Settings) {}

    func events(in bytes: UnsafeBufferPointer<UInt8>) -> [WireEvent] { [.text(String(decoding: bytes, as: UTF8.self))] }
    func lastEvents() -> [WireEvent] { [.end] }
    func heldText() -> [WireEvent] { [] }
  }
#endif
