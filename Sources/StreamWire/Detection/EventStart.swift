import MDBytes
import MDJSON

/// Tells the start of server-sent events from markdown whose first word is `data:`, `id:` or `:`.
///
/// One event of a known shape settles it. Otherwise it takes a second event.
struct EventStart: Sendable {
  /// A longer line that holds no JSON is prose.
  private static let commentLimit = 200
  private static let textLimit = 1024

  /// An indented start may be a code block that shows events, so only one of a known shape counts.
  var isIndented = false
  private var lineStart = 0
  private var scanned = 0
  private var hasData = false
  private var hasJSON = false
  private var followsBlankLine = false
  private var hasWholeEvent = false

  /// - Parameter bytes: The input so far, from its first visible byte.
  mutating func decide(_ bytes: ArraySlice<UInt8>, expectsProtocol: Bool, isLast: Bool) -> Detector.Framing? {
    lineStart = max(lineStart, bytes.startIndex)
    while lineStart < bytes.endIndex {
      scanned = bytes.skipping(from: max(scanned, lineStart)) { !$0.isLineEnd }
      let line = bytes[lineStart..<scanned].drop { isIndented && $0.isSpaceOrTab }
      let isComplete = scanned < bytes.endIndex
      if line.isEmpty {
        // The LF of a CRLF is no line.
        if isComplete, !bytes.has("\r\n", at: lineStart - 1) { followsBlankLine = true }
        if hasData, followsBlankLine { hasWholeEvent = true }
      } else if let framing = read(line, isWhole: isComplete || isLast, expectsProtocol: expectsProtocol) {
        return framing
      }
      guard isComplete else { break }
      if !line.isEmpty { followsBlankLine = false }
      lineStart = scanned + 1
    }
    guard isLast else { return nil }
    // Keep-alives and nothing more are a stream that was cut off.
    let holdsOnlyKeepAlives = !hasData && followsBlankLine && bytes.has(": ", at: bytes.startIndex)
    if holdsOnlyKeepAlives { return .events }
    return hasJSON && !isIndented ? .events : .markdown
  }

  private mutating func read(_ line: ArraySlice<UInt8>, isWhole: Bool, expectsProtocol: Bool) -> Detector.Framing? {
    let fields = ["data:", "event:", "id:", "retry:", "error:", ":"]
    guard let field = fields.first(where: { line.starts(with: $0.utf8) }) else {
      return !isWhole && fields.contains { $0.utf8.starts(with: line) } ? nil : .markdown
    }
    if expectsProtocol { return .events }
    guard field == "data:" || field == "error:" else { return Self.isProse(line) ? .markdown : nil }
    if hasWholeEvent, field == "data:" { return isIndented ? .markdown : .events }
    let value = line.dropFirst(field.utf8.count).drop { $0 == .space }
    let mayBeJSON = value.opensJSON(at: value.startIndex)
    if !mayBeJSON, line.count > Self.textLimit { return .markdown }
    guard isWhole else { return nil }
    if field == "data:" { hasData = true }
    if value.elementsEqual("[DONE]".utf8) { return .events }
    guard mayBeJSON || value.first == UInt8(ascii: "{") else { return nil }
    do {
      let json = try JSON(parsing: Array(value), closingAtEnd: true)
      hasJSON = true
      return WireFormat.isKnownEvent(json) ? .events : nil
    } catch {
      return error == .tooDeep ? .events : nil
    }
  }

  /// Padding, which is sent to flush a proxy's buffer, is long too, but has no words.
  private static func isProse(_ line: ArraySlice<UInt8>) -> Bool {
    line.count > commentLimit && line.prefix(commentLimit).split(separator: .space).count > 2
  }
}
