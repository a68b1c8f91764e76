import MDBytes
import MDJSON

/// Decides from the first bytes how an input is framed. The decision depends on the bytes, never on how they arrive.
///
/// Markdown may start like any protocol, so it waits, but only while the text is still well-formed as one.
struct Detector: Sendable {
  enum Framing {
    case markdown, events, json, dataStream, binary
    /// A gateway's page, with no headers before it.
    case errorPage
    /// The whole input is JSON of no known shape.
    case jsonAnswer
    /// The same by its start, with the rest still to come.
    case growingAnswer
  }

  /// Whether the caller has said that the input is a protocol, so that its shape need not be known.
  let expectsProtocol: Bool
  private var start = 0
  private var events = EventStart()
  private var json: JSONStart
  /// How far the first line has been read.
  private var scanned = 0

  init(expectsProtocol: Bool, streamsJSONAnswers: Bool) {
    json = JSONStart(streamsAnswers: streamsJSONAnswers)
    self.expectsProtocol = expectsProtocol
  }

  /// - Parameter bytes: All the input so far.
  mutating func framing(of bytes: [UInt8], isLast: Bool) -> Framing? {
    start = bytes.skipping(from: start) { $0.isWhitespace }
    guard start < bytes.count else { return isLast ? .markdown : nil }
    let framing: Framing?
    if bytes[0] == 0 {
      framing = BinaryFramer.recognises(bytes).map { $0 ? .binary : .markdown }
    } else if bytes[start] == "<" {
      framing = ErrorPage.recognises(bytes[start...]).map { $0 ? .errorPage : .markdown }
    } else if bytes[start].isAny(of: "{[") {
      framing = json.decide(bytes, from: start, expectsProtocol: expectsProtocol, isLast: isLast)
    } else if bytes[start].isAlphanumeric, bytes.has(":", at: start + 1) {
      framing = dataStream(in: bytes, isLast: isLast)
    } else if bytes.count == start + 1, bytes[start].isAlphanumeric {
      framing = nil
    } else {
      events.isIndented = start > 0 && bytes[start - 1].isSpaceOrTab
      framing = events.decide(bytes[start...], expectsProtocol: expectsProtocol, isLast: isLast)
    }
    return framing ?? (isLast ? .markdown : nil)
  }

  private mutating func dataStream(in bytes: [UInt8], isLast: Bool) -> Framing? {
    guard start + 2 < bytes.count else { return nil }
    guard VercelDataStream.opensPart(code: bytes[start], payload: bytes[start + 2]) else { return .markdown }
    scanned = bytes.skipping(from: max(scanned, start)) { !$0.isLineEnd }
    guard scanned < bytes.count || isLast else { return nil }
    return (try? JSON(parsing: Array(bytes[start + 2..<scanned]))) == nil ? .markdown : .dataStream
  }
}
