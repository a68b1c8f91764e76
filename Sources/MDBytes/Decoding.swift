extension String {
  /// Decodes UTF-8, with U+FFFD in place of what is invalid.
  @inlinable package init(bytes: some Collection<UInt8>) {
    self = bytes.withContiguousStorageIfAvailable(String.decoding) ?? String(decoding: bytes, as: UTF8.self)
  }

  /// The standard library checks text outside ASCII several times more slowly than this.
  @usableFromInline static func decoding(_ bytes: UnsafeBufferPointer<UInt8>) -> String {
    guard bytes.count >= 19 else { return String(decoding: bytes, as: UTF8.self) }
    let isASCII = bytes.isASCII
    return isASCII || bytes.isCommonUTF8
      ? String(valid: bytes, isASCII: isASCII) : String(decoding: bytes, as: UTF8.self)
  }

  /// For bytes that are known to be UTF-8.
  package init(valid bytes: UnsafeBufferPointer<UInt8>) {
    self.init(valid: bytes, isASCII: false)
  }

  private init(valid bytes: UnsafeBufferPointer<UInt8>, isASCII: Bool) {
    #if os(Linux)
      self.init(copying: UTF8Span(unchecked: bytes.span, isKnownASCII: isASCII))
    #else
      self.init(decoding: bytes, as: UTF8.self)
    #endif
  }
}

extension UnsafeBufferPointer<UInt8> {
  fileprivate var isASCII: Bool {
    find(from: 0, byLanes: { .!$0.are(below: 0x80) }, orByByte: { $0 >= 0x80 }) == count
  }

  /// Whether it is valid, and has no character past U+FFFFF. It needs sixteen bytes after the first three.
  fileprivate var isCommonUTF8: Bool {
    var faults = withUnsafeBytes(of: (Lanes.zero, lanes(at: 0))) {
      $0.assumingMemoryBound(to: UInt8.self).faults(at: 16)
    }
    var index = 16
    while index &+ 16 < count {
      faults .|= self.faults(at: index)
      index &+= 16
    }
    return (faults .| self.faults(at: count - 16)).first == nil && wholeCharacters.count == count
  }

  /// Judges each of sixteen bytes by the three before it.
  @inline(__always) private func faults(at index: Int) -> Lanes.Mask {
    let (bytes, previous) = (lanes(at: index), lanes(at: index &- 1))
    let needsNoContinuation =
      previous.are(below: 0xC0) .& lanes(at: index &- 2).are(below: 0xE0) .& lanes(at: index &- 3).are(below: 0xF0)
    let isOverlong =
      bytes.are(in: 0xC0...0xC1) .| (previous.are(0xE0) .& bytes.are(below: 0xA0))
      .| (previous.are(0xF0) .& bytes.are(below: 0x90))
    let isSurrogate = previous.are(0xED) .& .!bytes.are(below: 0xA0)
    let isOutOfPlace = .!(needsNoContinuation .^ bytes.are(in: 0x80...0xBF))
    return isOutOfPlace .| isOverlong .| isSurrogate .| .!bytes.are(below: 0xF4)
  }
}
