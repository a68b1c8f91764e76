import MDBytes
import Testing

@Suite struct SearchingTests {
  @Test(arguments: [7, 16, 35]) func findsEveryByteAtEveryPlace(length: Int) {
    for byte in UInt8.min...UInt8.max {
      for place in 0..<length {
        var text = [UInt8](repeating: 0x61, count: length)
        text[place] = byte
        let found = text.withUnsafeBufferPointer {
          [
            $0.find(0x7F, 0xC2, 0x22, orBelow: 0x20), $0.findUnprintable(from: 0),
            $0.find(byte, from: place + 1),
          ]
        }
        let matches = [
          [0x7F, 0xC2, 0x22].contains(byte) || byte < 0x20,
          byte < 0x20 || byte > 0x7F,
        ]
        let expected = matches.map { $0 ? place : length } + [byte == 0x61 ? place + 1 : length]
        if found != expected { Issue.record("byte \(byte) at \(place): \(found)") }
      }
    }
  }
}
