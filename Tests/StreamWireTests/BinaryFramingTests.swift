import StreamWire
import TestSupport
import Testing

@Suite struct BinaryFramingTests {
  private func read(_ pieces: [[UInt8]]) -> (text: String, failure: WireEvent.Failure?) {
    var decoder = WireDecoder()
    var result = (text: "", failure: WireEvent.Failure?.none)
    for event in pieces.flatMap({ decoder.decode($0) }) + decoder.finish() {
      if case .text(let text) = event { result.text += text }
      if case .failure(let failure) = event { result.failure = failure }
    }
    return result
  }

  @Test(arguments: ["converse", "invoke"])
  func framesReadTheSameAtEveryCut(name: String) throws {
    let bytes = try Project.bytes(at: "Corpus/binary/\(name).bin")
    for pieces in [[bytes], bytes.map { [$0] }] { #expect(read(pieces) == ("Slack water is at **two**.", nil)) }
  }

  @Test func everyFlippedBitIsFound() throws {
    let bytes = try Project.bytes(at: "Corpus/binary/converse.bin")
    for index in bytes.indices.dropFirst() {
      var damaged = bytes
      damaged[index] ^= 4
      #expect(read([damaged]).failure?.kind == .damaged, "byte \(index)")
    }
  }

  @Test func aStreamThatStopsWithinAFrameIsCutOff() throws {
    let result = read([Array(try Project.bytes(at: "Corpus/binary/converse.bin").prefix(330))])
    #expect(result.text == "Slack water " && result.failure?.kind == .cutOff)
  }
}
