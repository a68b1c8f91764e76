import StreamWire

extension WireFormat {
  /// Reads the option `from` or `text-at`.
  init(_ option: Option) throws(OptionError) {
    if option.name == "from" {
      self = try option.choice(of: WireFormat.all.map { ($0.name, $0) })
    } else if let format = WireFormat(textAt: option.value) {
      self = format
    } else {
      throw option.refusal(expecting: "a JSON pointer such as /delta/text")
    }
  }
}

extension WireDecoder {
  /// The text that it holds back, for a stream that is stopped and so has not ended by itself.
  mutating func takeHeldText() -> [WireEvent] {
    finish().filter { event in
      switch event {
      case .text, .jsonAnswer: true
      default: false
      }
    }
  }
}
