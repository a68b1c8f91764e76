import MDBytes

/// The status line and headers that `curl -i` prints before a body.
struct HeaderBlock: Sendable {
  enum Reading {
    case undecided
    case absent
    case found(HeaderBlock, length: Int)
  }

  private static let sizeLimit = 65_536

  /// Such as `502 Bad Gateway`.
  let status: String
  let announcesEvents: Bool

  var isError: Bool { status.first == "4" || status.first == "5" }

  static func read(from bytes: [UInt8], isLast: Bool) -> Reading {
    let undecided: Reading = isLast || bytes.count > sizeLimit ? .absent : .undecided
    guard bytes.has("HTTP/", at: 0) else { return "HTTP/".utf8.starts(with: bytes) ? undecided : .absent }
    var lines: [ArraySlice<UInt8>] = []
    var start = 0
    while let end = bytes[start...].firstIndex(of: .newline), end < sizeLimit {
      let line = bytes[start..<end].droppingLast { $0.isWhitespace }
      start = end + 1
      if line.isEmpty { return lines.count > 1 || bytes[end - 1] == .carriageReturn ? found(lines, start) : .absent }
      guard lines.isEmpty ? isStatusLine(line, isWhole: true) : isHeader(line) else { return .absent }
      lines.append(line)
    }
    return lines.isEmpty && !isStatusLine(bytes[...], isWhole: false) ? .absent : undecided
  }

  private static func found(_ lines: [ArraySlice<UInt8>], _ length: Int) -> Reading {
    let status = String(bytes: lines[0].drop { $0 != .space }.dropFirst())
    let announcesEvents = lines.contains { line in
      String(bytes: line).lowercased().hasPrefix("content-type:") && line.contains(text: "text/event-stream")
    }
    return .found(HeaderBlock(status: status, announcesEvents: announcesEvents), length: length)
  }

  private static func isStatusLine(_ line: ArraySlice<UInt8>, isWhole: Bool) -> Bool {
    let space = line.skipping(from: line.startIndex + 5) { $0.isDigit || $0 == "." }
    let end = line.has(" ", at: space) ? line.skipping(from: space + 1) { $0.isDigit } : space
    return end == space + 4 || (!isWhole && end == line.endIndex)
  }

  private static func isHeader(_ line: ArraySlice<UInt8>) -> Bool {
    line.has(":", at: line.skipping(from: line.startIndex) { $0.isAlphanumeric || $0.isAny(of: "-_.") })
  }
}
