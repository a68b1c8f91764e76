import MDBytes
import TestSupport
import Testing

@Suite struct BytesTests {
  @Test func validUTF8IsWhatTheStandardLibraryKeeps() {
    var generator = SeededGenerator(seed: 2)
    let edges: [UInt8] = [0x7F, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC1, 0xC2, 0xE0, 0xE1, 0xED, 0xF0, 0xF4, 0xF5]
    for _ in 0..<20_000 {
      let odd = (0..<generator.number(1...4)).map { _ in generator.pick(edges) }
      let bytes = Array(repeating: 0x61, count: generator.number(0...20)) + odd + generator.pick([[], [0x61]])
      let isKept = String(decoding: bytes, as: UTF8.self).utf8.elementsEqual(bytes)
      #expect(bytes.withUnsafeBufferPointer(\.isValidUTF8) == isKept, "\(bytes)")
    }
  }

  @Test func aBufferAndItsCopiesChangeAsArraysDo() {
    var generator = SeededGenerator(seed: 1)
    var pairs: [(buffer: ByteBuffer, array: [UInt8])] = [(ByteBuffer(), [])]
    for _ in 0..<600 {
      let which = generator.number(0...pairs.count - 1)
      let text = String(repeating: generator.pick(["a", "é", "語 "]), count: generator.number(0...40))
      let place = generator.number(0...pairs[which].array.count)
      switch generator.number(0...5) {
      case 0: pairs.append(pairs[which])
      case 1:
        pairs[which].buffer.insert(text, at: place)
        pairs[which].array.insert(contentsOf: text.utf8, at: place)
      case 2:
        pairs[which].buffer.removeFirst(place)
        pairs[which].array.removeFirst(place)
      case 3:
        pairs[which].buffer.removeAll(from: place)
        pairs[which].array.removeSubrange(place...)
      default:
        pairs[which].buffer.append(text, count: 2)
        pairs[which].array += (text + text).utf8
      }
    }
    #expect(pairs.map { Array($0.buffer) } == pairs.map(\.array))
  }

  @Test(arguments: [
    ("if", 1), ("else", 1), ("int", 2), ("IF", nil), ("i", nil), ("elsewhere", nil), ("", nil),
  ])
  func aWordTableFindsWholeWords(word: String, value: Int?) {
    let table = WordTable([("if else\n for", 1), ("int", 2)])
    #expect(word.withBytes { table[$0] } == value)
  }

  @Test func aWordTableMayIgnoreCaseOrHoldPairs() {
    let keywords = WordTable([("select", 1)], ignoresCase: true)
    let symbols = WordTable([("alpha α beta β", 1)], isPaired: true)
    #expect("SeLECT".withBytes { keywords[$0] } == 1)
    #expect("beta".withBytes(symbols.partner)?.word == "β")
    #expect("α".withBytes(symbols.partner) == nil)
  }
}
