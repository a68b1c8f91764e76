/// Writes one SGR sequence.
struct StyleSequence {
  /// A reset, every trait and a colour in RGB.
  static let sizeLimit = 40

  private let room: UnsafeMutableBufferPointer<UInt8>
  private var count = 2

  init(in room: UnsafeMutableBufferPointer<UInt8>) {
    self.room = room
    room[0] = 0x1B
    room[1] = UInt8(ascii: "[")
  }

  @inline(__always) mutating func add(_ parameter: UInt8) {
    if parameter >= 100 { put(0x30 + parameter / 100) }
    if parameter >= 10 { put(0x30 + parameter / 10 % 10) }
    put(0x30 + parameter % 10)
    put(UInt8(ascii: ";"))
  }

  /// Returns its length.
  func end() -> Int {
    room[count - 1] = UInt8(ascii: "m")
    return count
  }

  @inline(__always) private mutating func put(_ byte: UInt8) {
    room[count] = byte
    count &+= 1
  }
}
