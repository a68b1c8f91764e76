import Foundation
import MDBytes
import MDJSON
import Testing

@Suite struct JSONWritingTests {
  @Test(arguments: [0, 7, 10, 99, 100, 9_999, 10_000, 1_020_304, 99_999_999, 100_000_000, Int.max])
  func aNumberIsWrittenInDecimal(number: Int) {
    var output = ByteBuffer()
    output.append("n:", number: number)
    #expect(output.takeString() == "n:\(number)")
  }

  @Test(arguments: [3, 8, 19, 260]) func everyByteIsEscapedAtEveryPlace(length: Int) throws {
    for scalar in (UInt8(0)..<0x80).map({ Unicode.Scalar($0) }) + ["é", "語"] {
      for place in max(0, length - 19)..<length {
        let text =
          String(repeating: "a", count: place) + "\(scalar)" + String(repeating: "#", count: length - place - 1)
        let quoted = JSONString.quoted(text)
        let isRaw = quoted.utf8.contains { $0 < 0x20 || $0 == 0x7F }
        let read = try JSONDecoder().decode(String.self, from: Data(quoted.utf8))
        if isRaw || read != text { Issue.record("\(text.debugDescription) became \(quoted.debugDescription)") }
      }
    }
  }
}
