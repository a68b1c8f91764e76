import MDBytes
import MDJSON

/// Reads a file of saved conversations, a record at a time, however its bytes are cut.
package struct TranscriptDecoder: Sendable {
  /// Tried in this order.
  private static let readers: [any TranscriptReader.Type] = [
    ClaudeCodeLog.self, CodexLog.self, ChatGPTExport.self, ClaudeExport.self, OwnFormat.self, MessageList.self,
  ]
  /// The size of the largest record, which is a whole conversation in an export.
  private static let recordSizeLimit = 512 << 20

  private var reader: any TranscriptReader
  private var encoding = TextEncoding()
  private var records = JSONRecords()
  private var transcript = Transcript()
  private var brokenCount = 0
  /// Why the file was not read to its end.
  package private(set) var failure: WireEvent.Failure?

  /// Nil unless a file that starts with this record is of a known kind.
  ///
  /// - Parameter takesResponses: Whether a provider's responses count too, which a `WireDecoder` reads as one answer.
  package init?(startingWith record: JSON, takesResponses: Bool = false) {
    let candidates = Self.readers + (takesResponses ? [ResponseList.self] : [])
    guard let kind = candidates.first(where: { $0.recognises(record) }) else { return nil }
    reader = kind.init()
  }

  /// Whether it holds a program's own records, and not the `messages` or the results that APIs define.
  package var isOfProgram: Bool { !(reader is MessageList || reader is ResponseList) }

  /// If not, a model's message comes without its events.
  package var wantsAnswers: Bool {
    get { transcript.wantsAnswers }
    set { transcript.wantsAnswers = newValue }
  }

  /// Returns the items that these bytes complete.
  package mutating func decode(_ bytes: some Collection<UInt8>, isLast: Bool = false) -> [Transcript.Item] {
    guard failure == nil else { return [] }
    let found = encoding.convert(bytes, isLast: isLast).withUnsafeBufferPointer { records.read($0, isLast: isLast) }
    for record in found { read(record, isLast: isLast) }
    if records.heldCount > Self.recordSizeLimit {
      failure = Failure(.overLimit, message: "a record is larger than \(Self.recordSizeLimit >> 20) MB")
    } else if isLast, records.isInOpenArray {
      failure = Failure(.cutOff, message: "the file is cut short")
    } else if isLast, brokenCount > 0 {
      failure = failure ?? Failure(.damaged, message: "\(brokenCount) of the records could not be read")
    }
    return transcript.take()
  }

  /// Returns the items of a record that has been parsed already.
  package mutating func decode(record: JSON) -> [Transcript.Item] {
    reader.read(record, into: &transcript)
    return transcript.take()
  }

  private mutating func read(_ record: JSONRecords.Record, isLast: Bool) {
    do {
      reader.read(try JSON(parsing: record.bytes), into: &transcript)
    } catch .truncated where isLast {
      failure = Failure(.cutOff, message: "the file is cut short")
      if let start = try? JSON(parsing: record.bytes, closingAtEnd: true) { reader.read(start, into: &transcript) }
    } catch {
      brokenCount += 1
      if brokenCount == 1 { transcript.warn("line \(record.line) is not JSON, and was left out") }
    }
  }
}
