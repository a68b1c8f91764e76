import StreamWire

#if PROVIDERS
  /// Reads a response of any provider.
  struct Input {
    private var decoder: WireDecoder

    init(settings: Settings) {
      decoder = settings.common.decoder(of: settings.format ?? .auto)
    }

    static func format(of option: Option) throws(OptionError) -> WireFormat { try WireFormat(option) }

    mutating func events(in bytes: UnsafeBufferPointer<UInt8>) -> [WireEvent] { decoder.decode(bytes) }
    mutating func lastEvents() -> [WireEvent] { decoder.finish() }
    mutating func heldText() -> [WireEvent] { decoder.takeHeldText() }
  }
#else
  /// Reads markdown in whole characters. It names no decoder, so the providers' code stays out of this engine.
  struct Input {
    init(settings: Settings) {}

    static func format(of option: Option) throws(OptionError) -> WireFormat { throw option.unknownName }

    func events(in bytes: UnsafeBufferPointer<UInt8>) -> [WireEvent] { [.text(String(decoding: bytes, as: UTF8.self))] }
    func lastEvents() -> [WireEvent] { [.end] }
    func heldText() -> [WireEvent] { [] }
  }
#endif
