import MDChat
import TestSupport
import Testing

@Suite struct ConversationReaderTests {
  private func outline(of bytes: [UInt8], pieceSize: Int) -> [[String]] {
    var reader = ConversationReader()
    let pieces = stride(from: 0, to: bytes.count, by: pieceSize).map { bytes[$0...].prefix(pieceSize) }
    return (pieces.flatMap { reader.read($0) } + reader.finish()).map { found in
      [found.title ?? ""]
        + found.conversation.messages.map { message in
          switch message {
          case .user(let prompt): prompt.text
          case .reply(let reply): "\(reply.parts.count): \(reply.text.prefix(9))"
          }
        }
    }
  }

  @Test(arguments: [1, 7, 100_000]) func filesAreReadAlikeAtAnyCut(pieceSize: Int) throws {
    #expect(
      outline(of: try Project.bytes(at: "Examples/Saved/agent.jsonl"), pieceSize: pieceSize) == [
        ["", "Why does the timer ring early?", "3: It counts", "How do I test the fix?", "1: Run this:"]
      ])
    let export = outline(of: try Project.bytes(at: "Examples/Saved/conversations.json"), pieceSize: pieceSize)
    #expect(export.map { $0[0] } == ["Green tea", "Two tides"] && export.map(\.count) == [5, 3])
  }

  @Test func anyOtherFileIsRefused() {
    var reader = ConversationReader()
    #expect((reader.read(Array(#"{"a":1}"#.utf8)) + reader.finish()).isEmpty)
    #expect(reader.failure?.kind == .unknownFormat)
  }
}
