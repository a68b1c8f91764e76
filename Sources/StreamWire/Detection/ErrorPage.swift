import MDBytes

/// The page that a gateway sends in place of an answer.
enum ErrorPage {
  /// How much of it is read.
  static let sizeLimit = 4096
  private static let titleReach = 1024
  private static let summaryLimit = 200
  private static let challengeTitles = ["just a moment...", "attention required! | cloudflare"]

  /// Whether an input that starts with `<` is one, by its title. Nil if it is too soon to say.
  static func recognises(_ bytes: ArraySlice<UInt8>) -> Bool? {
    let head = bytes.prefix(titleReach).map { $0.isLetter ? $0 | 0x20 : $0 }
    guard ["<html", "<!doctype html"].contains(where: { $0.utf8.starts(with: head.prefix($0.utf8.count)) }) else {
      return false
    }
    guard let end = head.indices.first(where: { head.has("</title>", at: $0) }) else {
      return head.count < titleReach ? nil : false
    }
    let title = head[head[..<end].droppingLast { $0 != ">" }.endIndex..<end]
    let words = title.split { $0.isAny(of: " :|-") }.map { String(bytes: $0) }
    let status = words.lazy.compactMap { Int($0) }.first { (400..<600).contains($0) }
    guard let status else { return challengeTitles.contains(String(bytes: title)) }
    // A model that is asked for a page gives it a language. Cloudflare's has one too, after its conditional comments.
    let looksDesigned = head[..<end].contains(text: "<html lang") || head[..<end].contains(text: "viewport")
    let namesFault = words.first == String(status) || title.contains(text: "error") || title.contains(text: " | ")
    return namesFault && !looksDesigned
  }

  /// Its first words, without its tags.
  static func summary(of page: [UInt8]) -> String? {
    var isInTag = false
    let text = page.map { byte -> UInt8 in
      defer { isInTag = byte == "<" || (isInTag && byte != ">") }
      return isInTag || byte == "<" ? .space : byte
    }
    let words = Array(text.split { $0.isWhitespace }.joined(separator: [.space]))
    return words.isEmpty ? nil : String(bytes: words.prefix(summaryLimit).wholeCharacters)
  }
}
