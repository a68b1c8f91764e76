import Bytes
import Testing

@Test func searchesByWordAgreeWithSearchesByByteForEveryByteAndPlace() {
  for byte in UInt8.min...UInt8.max {
    for place in 0..<19 {
      var text = [UInt8](repeating: 0x61, count: 19)
      text[place] = byte
      text.withUnsafeBufferPointer { text in
        #expect(text.findSymbol(from: 0) == (byte > 0x20 && byte < 0x80 && !byte.isLetter ? place : 19))
        #expect(
          text.find(0x7F, 0xC2, 0x22, orBelow: 0x20) == ([0x7F, 0xC2, 0x22].contains(byte) || byte < 0x20 ? place : 19))
        #expect(String(bytes: text) == String(decoding: text, as: UTF8.self))
      }
    }
  }
}
