import MDBytes

/// An opening or closing tag within one line.
struct HTMLTag: Sendable {
  private static let sizeLimit = 2048

  /// In lower case.
  let name: String
  let isCloser: Bool
  /// By their names, as they were written.
  let attributes: [String: String]
  /// The index after its `>`.
  let end: Int

  init?(at index: Int, in text: inout Lookahead) {
    guard text[index] == "<" else { return nil }
    isCloser = text[index + 1] == "/"
    let start = index + (isCloser ? 2 : 1)
    let nameEnd = text.skipping(from: start, limit: 32) { $0.isAlphanumeric || $0 == ":" }
    guard nameEnd > start, text[nameEnd].isAny(of: " />") else { return nil }
    let last = text.skipping(from: nameEnd, limit: Self.sizeLimit) { !$0.isAny(of: "<>\n") }
    guard text[last] == ">" else { return nil }
    name = String(bytes: text.bytes[start..<nameEnd]).lowercased()
    attributes = Self.attributes(in: text.bytes.part(nameEnd..<last))
    end = last + 1
  }

  init?(at index: Int, in line: [UInt8]) {
    let tag = line.withUnsafeBufferPointer { bytes in
      var text = Lookahead(bytes)
      return HTMLTag(at: index, in: &text)
    }
    guard let tag else { return nil }
    self = tag
  }

  static func attributes(in tag: Bytes) -> [String: String] {
    var attributes: [String: String] = [:]
    var rest = tag[...].drop { $0.isAny(of: " \t/") }
    while !rest.isEmpty {
      let name = rest.prefix { !$0.isAny(of: " \t/=") }
      let hasValue = tag.has("=", at: name.endIndex)
      rest = rest.dropFirst(name.count + (hasValue ? 1 : 0))
      let quote = rest.first.flatMap { hasValue && $0.isAny(of: "\"'") ? $0 : nil }
      let value = quote == nil ? rest.prefix { !$0.isSpaceOrTab } : rest.dropFirst().prefix { $0 != quote }
      attributes[String(bytes: name)] = String(bytes: value)
      rest = rest.dropFirst(value.count + (quote == nil ? 0 : 2)).drop { $0.isAny(of: " \t/") }
    }
    return attributes
  }
}
