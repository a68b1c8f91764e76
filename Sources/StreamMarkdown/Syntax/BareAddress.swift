import MDBytes

/// An address that cmark links with no label.
enum BareAddress {
  /// Whether `index` is at the `://` or the first dot of an address that cmark would link.
  static func continues(at index: Int, in text: [UInt8]) -> Bool {
    if text[index] == "." {
      return text.has("www", at: index - 3)
        && (index == 3 || text[index - 4].isWhitespace || text[index - 4].isAny(of: "*_~("))
        && index + 1 < text.count && text[index + 1].isAlphanumeric
    }
    guard text.has("://", at: index), index + 3 < text.count, !text[index + 3].isPunctuation,
      !text[index + 3].isWhitespace
    else { return false }
    let scheme = text[text[..<index].droppingLast(while: \.isLetter).endIndex..<index].lazy.map { $0 | 0x20 }
    return ["http", "https", "ftp"].contains { $0.utf8.elementsEqual(scheme) }
  }

  /// Whether cmark would link this between angle brackets.
  static func isAutolink(_ word: ArraySlice<UInt8>) -> Bool {
    let scheme = word.prefix { $0.isAlphanumeric || $0.isAny(of: "+.-") }
    // `<std::string>` is a type.
    if word.has(":", at: scheme.endIndex) {
      return scheme.count > 1 && scheme.first?.isLetter == true && !word.has("::", at: scheme.endIndex)
    }
    let parts = word.split(separator: UInt8(ascii: "@"), omittingEmptySubsequences: false)
    return parts.count == 2 && !parts[0].isEmpty && parts[0].allSatisfy { $0.isAlphanumeric || $0.isAny(of: "._+-") }
      && parts[1].last?.isAlphanumeric == true && parts[1].allSatisfy { $0.isAlphanumeric || $0.isAny(of: ".-") }
  }
}
