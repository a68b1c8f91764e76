import MDBytes
import MDJSON

/// Amazon's event stream. A frame has two lengths and their checksum, then headers, a payload and the checksum of it all.
struct BinaryFramer: Sendable {
  private static let preludeSize = 12
  private static let checksumSize = 4

  private var held: [UInt8] = []
  private var frameCount = 0
  private var isDamaged = false

  var heldCount: Int { held.count }

  /// Whether an input that starts with a zero is one. Nil if it is too soon to say.
  static func recognises(_ bytes: [UInt8]) -> Bool? {
    guard bytes.count >= preludeSize else { return nil }
    if bytes[..<preludeSize].hasRightChecksum { return true }
    // A damaged prelude is still followed by a header, whose name starts with a colon.
    return bytes.count > preludeSize + 1 ? bytes[preludeSize + 1] == ":" : nil
  }

  mutating func append(_ bytes: Bytes, to receive: (Frame) -> Void) {
    guard !isDamaged else { return }
    held += bytes
    var rest = held[...]
    while !isDamaged, let frame = takeFrame(from: &rest) { receive(frame) }
    let takenCount = held.count - rest.count
    rest = []
    held.removeFirst(takenCount)
  }

  mutating func finish(to receive: (Frame) -> Void) {
    if !held.isEmpty, !isDamaged { receive(Frame(fault: .cut)) }
    held = []
  }

  private mutating func takeFrame(from bytes: inout ArraySlice<UInt8>) -> Frame? {
    guard bytes.count >= Self.preludeSize else { return nil }
    guard bytes.prefix(Self.preludeSize).hasRightChecksum else { return damage("fails its checksum") }
    let size = Int(clamping: bytes.prefix(4).number)
    let headerSize = Int(clamping: bytes.dropFirst(4).prefix(4).number)
    guard headerSize <= size - Self.preludeSize - Self.checksumSize else { return damage("has impossible lengths") }
    guard bytes.count >= size else { return nil }
    let frame = bytes.prefix(size)
    guard frame.hasRightChecksum else { return damage("fails its checksum") }
    let content = frame.dropFirst(Self.preludeSize).dropLast(Self.checksumSize)
    guard let headers = Self.textHeaders(in: content.prefix(headerSize)) else { return damage("has broken headers") }
    bytes = bytes.dropFirst(size)
    frameCount += 1
    let payload = Array(content.dropFirst(headerSize))
    if headers[":message-type"] ?? "event" == "event" { return Self.event(headers[":event-type"], with: payload) }
    let reason = headers[":error-message"] ?? headers[":exception-type"] ?? ""
    return Frame(name: "error", data: payload.isEmpty ? Array(reason.utf8) : payload)
  }

  /// A `chunk` holds a model's own event in base 64.
  private static func event(_ name: String?, with payload: [UInt8]) -> Frame {
    guard name == "chunk" else { return Frame(name: name, data: payload) }
    let inner = (try? JSON(parsing: payload))?["bytes"].string.flatMap { [UInt8](base64: $0) }
    return inner.map { Frame(data: $0) } ?? Frame(fault: .stray)
  }

  /// Nothing after a damaged frame can be trusted to start one.
  private mutating func damage(_ fault: String) -> Frame {
    isDamaged = true
    return Frame(fault: .damaged("frame \(frameCount + 1) of the event stream \(fault)"))
  }

  /// Nil if they do not fill their room exactly.
  private static func textHeaders(in bytes: ArraySlice<UInt8>) -> [String: String]? {
    let textType = 7
    // By type. Nil where the value starts with its length.
    let valueSizes: [Int?] = [0, 0, 1, 2, 4, 8, nil, nil, 8, 16]
    var rest = bytes
    func take(_ count: Int) -> ArraySlice<UInt8>? {
      defer { rest = rest.dropFirst(count) }
      return count <= rest.count ? rest.prefix(count) : nil
    }
    func takeNumber(size: Int) -> Int? { take(size).map { Int($0.number) } }
    var headers: [String: String] = [:]
    while let nameSize = takeNumber(size: 1) {
      guard let name = take(nameSize), let type = takeNumber(size: 1), type < valueSizes.count else { return nil }
      guard let size = valueSizes[type] ?? takeNumber(size: 2), let value = take(size) else { return nil }
      if type == textType { headers[String(bytes: name)] = String(bytes: value) }
    }
    return headers
  }
}

extension ArraySlice<UInt8> {
  private static let checksumTable = (0..<256 as Range<UInt32>).map { byte in
    (0..<8).reduce(byte) { rest, _ in rest & 1 == 1 ? 0xEDB8_8320 ^ rest >> 1 : rest >> 1 }
  }

  /// Big-endian.
  fileprivate var number: UInt32 { reduce(0) { $0 << 8 | UInt32($1) } }

  /// Whether its last four bytes are the CRC-32 of the others.
  fileprivate var hasRightChecksum: Bool {
    let table = Self.checksumTable
    let sum = dropLast(4).reduce(UInt32.max) { table[Int(UInt8(truncatingIfNeeded: $0) ^ $1)] ^ $0 >> 8 }
    return ~sum == suffix(4).number
  }
}
