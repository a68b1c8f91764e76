import MDBytes
import TestSupport
import Testing

@testable import StreamMarkdown

@Suite struct SearchingTests {
  @Test(arguments: [7, 16, 35]) func findsEveryByteAtEveryPlace(length: Int) {
    let markup = Set("[\\]^_`~*$&<@".utf8)
    for byte in UInt8.min...UInt8.max {
      for place in 0..<length {
        var text = [UInt8](repeating: 0x61, count: length)
        text[place] = byte
        let found = text.withUnsafeBufferPointer {
          [
            $0.findMarkup(from: 0), $0.find(0x7F, 0xC2, 0x22, orBelow: 0x20), $0.findUnprintable(from: 0),
            $0.find(byte, from: place + 1),
          ]
        }
        let matches = [
          markup.contains(byte) || byte < 0x20, [0x7F, 0xC2, 0x22].contains(byte) || byte < 0x20,
          byte < 0x20 || byte > 0x7F,
        ]
        let expected = matches.map { $0 ? place : length } + [byte == 0x61 ? place + 1 : length]
        if found != expected { Issue.record("byte \(byte) at \(place): \(found)") }
      }
    }
  }

  @Test func decodesAsTheStandardLibraryDoes() {
    var generator = SeededGenerator(seed: 1)
    let edges: [UInt8] = [
      0x41, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC0, 0xC1, 0xC2, 0xDF, 0xE0, 0xE1, 0xED, 0xEF, 0xF0, 0xF3, 0xF4, 0xF5,
    ]
    for _ in 0..<20_000 {
      var text = Array(
        (0..<generator.number(8...20)).map { _ in generator.pick(["a", "é", "東", "힣", "ก", "🚲"]) }.joined().utf8)
      let start = generator.number(0...text.count - 1)
      for index in text.indices.dropFirst(start).prefix(generator.number(0...2)) { text[index] = generator.pick(edges) }
      if !String(bytes: text).utf8.elementsEqual(String(decoding: text, as: UTF8.self).utf8) { Issue.record("\(text)") }
    }
  }
}
