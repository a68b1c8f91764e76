import MDBytes

/// The `$ curl …` that a capture from a terminal starts with.
enum TypedCommand {
  private static let prompt = "$ curl "
  private static let sizeLimit = 16_384

  /// Its length, which is zero if there is none. Nil if it is too soon to say.
  static func length(in bytes: [UInt8], isLast: Bool) -> Int? {
    guard prompt.utf8.starts(with: bytes.prefix(prompt.utf8.count)) else { return 0 }
    var quote: UInt8?
    var isEscaped = false
    for (index, byte) in bytes.prefix(sizeLimit).enumerated() where byte != .carriageReturn {
      if isEscaped {
        isEscaped = false
      } else if byte == "\\", quote != UInt8(ascii: "'") {
        isEscaped = true
      } else if byte.isAny(of: "'\""), quote ?? byte == byte {
        quote = quote == nil ? byte : nil
      } else if byte == .newline, quote == nil {
        return index + 1
      }
    }
    return isLast || bytes.count >= sizeLimit ? 0 : nil
  }
}
