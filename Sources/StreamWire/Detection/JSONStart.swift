import MDBytes
import MDJSON

/// Decides what an input is that opens like JSON: a server's, a model's own, or markdown.
struct JSONStart: Sendable {
  /// Objects with none of these keys are a model's JSON Lines, and not the events of a server that we do not know.
  private static let eventKeys = Set(words: "type event delta token chunk text content response data payload done")
  /// A server may put this many lines of its own before its events.
  private static let foreignLimit = 3
  /// What `curl -w` prints after a body is no longer.
  private static let trailerLimit = 24

  /// Set if JSON that is plainly a model's own is to be text as soon as that is known.
  private var answerStart: AnswerStart?
  private var extent = JSONExtent()
  /// How far the value in hand has been read.
  private var scanned = 0
  private var isUnknownArray = false
  /// Where the last whole value ends, and whether that was an error.
  private var last: (end: Int, isError: Bool)?
  private var foreignCount = 0
  private var hasEventKey = false

  init(streamsAnswers: Bool) {
    answerStart = streamsAnswers ? AnswerStart() : nil
  }

  /// - Parameter start: Where the first bracket is in `bytes`, which holds all the input so far.
  mutating func decide(_ bytes: [UInt8], from start: Int, expectsProtocol: Bool, isLast: Bool) -> Detector.Framing? {
    if let last { return decide(after: last, in: bytes, isLast: isLast) }
    let object = bytes[start] == "[" ? bytes.skipping(from: start + 1) { $0.isWhitespace } : start
    guard object < bytes.count else { return nil }
    guard bytes[object] == "{" else { return .markdown }
    let key = bytes.skipping(from: object + 1) { $0.isWhitespace }
    guard key < bytes.count else { return nil }
    guard bytes[key] == "\"" else { return .markdown }
    if expectsProtocol { return .json }
    if answerStart?.showsAnswer(in: bytes, from: object) == true { return .growingAnswer }
    // An array of events is known by its first element. Any other is read whole.
    return decide(valueAt: isUnknownArray ? start : object, within: start, in: bytes, isLast: isLast)
  }

  /// - Parameter outer: Where the array starts, if the value is its first element, and else the same as `start`.
  private mutating func decide(valueAt start: Int, within outer: Int, in bytes: [UInt8], isLast: Bool)
    -> Detector.Framing?
  {
    let end = extent.end(in: bytes, from: max(scanned, start))
    scanned = bytes.count
    if extent.isBroken { return .markdown }
    guard end != nil || isLast else { return nil }
    guard let value = try? JSON(parsing: Array(bytes[start..<(end ?? bytes.count)]), closingAtEnd: end == nil) else {
      return .markdown
    }
    if start == outer ? WireFormat.isKnownBody(value) : WireFormat.isKnownElement(value) { return .json }
    let isError = start == outer && ErrorBody(value).isError
    guard let end else { return isError ? .json : .jsonAnswer }
    scanned = 0
    extent = JSONExtent()
    guard start == outer else {
      isUnknownArray = true
      return decide(valueAt: outer, within: outer, in: bytes, isLast: isLast)
    }
    foreignCount += 1
    if value.members.contains(where: { Self.eventKeys.contains($0.key) }) { hasEventKey = true }
    last = (end, isError)
    return decide(after: (end, isError), in: bytes, isLast: isLast)
  }

  private mutating func decide(after value: (end: Int, isError: Bool), in bytes: [UInt8], isLast: Bool)
    -> Detector.Framing?
  {
    let next = bytes.skipping(from: value.end) { $0.isWhitespace }
    if bytes.has("{\"", at: next) {
      if hasEventKey || value.isError { return .json }
      guard foreignCount < Self.foreignLimit else { return decideOnLines(isLast: isLast) }
      return decide(valueAt: next, within: next, in: bytes, isLast: isLast)
    }
    if value.isError { return Self.decide(afterError: bytes[next...], isLast: isLast) }
    if next == bytes.count { return isLast ? .jsonAnswer : nil }
    return next + 1 == bytes.count && bytes[next] == "{" ? nil : .markdown
  }

  private func decideOnLines(isLast: Bool) -> Detector.Framing? {
    answerStart != nil ? .markdown : isLast ? .jsonAnswer : nil
  }

  /// Prose after an error shows that it was a model's example of one.
  private static func decide(afterError rest: ArraySlice<UInt8>, isLast: Bool) -> Detector.Framing? {
    if rest.has("curl: (", at: rest.startIndex) { return .json }
    let trailer = rest.droppingLast { $0.isWhitespace }
    guard trailer.count <= trailerLimit else { return .markdown }
    guard isLast else { return nil }
    let holdsStatus = trailer.split { !$0.isDigit }.contains { $0.count == 3 }
    return trailer.isEmpty || (holdsStatus && trailer.last != UInt8(ascii: ".")) ? .json : .markdown
  }
}
