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
    /// The whole input is one JSON value of no known shape.
    case jsonAnswer
  }

  /// Whether the caller has said that the input is a protocol, so that its shape need not be known.
  let expectsProtocol: Bool
  /// Set if JSON that is plainly a model's own is to be text as soon as that is known.
  private var answerKeys: AnswerKeys?
  private var start = 0
  private var events = EventStart()
  private var extent = JSONExtent()
  /// How far the first JSON object or line has been read.
  private var scanned = 0
  private var isUnknownArray = false
  private var unknownValueEnd: Int?

  init(expectsProtocol: Bool, streamsJSONAnswers: Bool) {
    answerKeys = streamsJSONAnswers ? AnswerKeys() : nil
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
      framing = json(in: bytes, isLast: isLast)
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

  private mutating func json(in bytes: [UInt8], isLast: Bool) -> Framing? {
    if let end = unknownValueEnd { return afterUnknownValue(in: bytes, end: end, isLast: isLast) }
    let object = bytes[start] == "[" ? bytes.skipping(from: start + 1) { $0.isWhitespace } : start
    guard object < bytes.count else { return nil }
    guard bytes[object] == "{" else { return .markdown }
    let key = bytes.skipping(from: object + 1) { $0.isWhitespace }
    guard key < bytes.count else { return nil }
    guard bytes[key] == "\"" else { return .markdown }
    if expectsProtocol { return .json }
    if answerKeys?.showAnswer(in: bytes, from: object) == true { return .markdown }

    // An array of events is known by its first element. Any other is read whole.
    let first = isUnknownArray ? start : object
    let end = extent.end(in: bytes, from: max(scanned, first))
    scanned = bytes.count
    if extent.isBroken { return .markdown }
    guard end != nil || isLast else { return nil }
    guard let value = try? JSON(parsing: Array(bytes[first..<(end ?? bytes.count)]), closingAtEnd: end == nil) else {
      return .markdown
    }
    if first == start ? WireFormat.isKnownBody(value) : WireFormat.isKnownElement(value) { return .json }
    guard let end else { return .jsonAnswer }
    if first == start {
      unknownValueEnd = end
    } else {
      isUnknownArray = true
      scanned = 0
      extent = JSONExtent()
    }
    return json(in: bytes, isLast: isLast)
  }

  /// More objects make it a stream, in which a later one may be known.
  private func afterUnknownValue(in bytes: [UInt8], end: Int, isLast: Bool) -> Framing? {
    let next = bytes.skipping(from: end) { $0.isWhitespace }
    if bytes.has("{\"", at: next) { return .json }
    if next == bytes.count { return isLast ? .jsonAnswer : nil }
    return next + 1 == bytes.count && bytes[next] == "{" ? nil : .markdown
  }

  private mutating func dataStream(in bytes: [UInt8], isLast: Bool) -> Framing? {
    guard start + 2 < bytes.count else { return nil }
    guard VercelDataStream.opensPart(code: bytes[start], payload: bytes[start + 2]) else { return .markdown }
    scanned = bytes.skipping(from: max(scanned, start)) { !$0.isLineEnd }
    guard scanned < bytes.count || isLast else { return nil }
    return (try? JSON(parsing: Array(bytes[start + 2..<scanned]))) == nil ? .markdown : .dataStream
  }
}
