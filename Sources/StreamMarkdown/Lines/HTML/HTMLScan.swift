import MDBytes

/// A place in a line that may hold HTML.
struct HTMLScan {
  let text: [UInt8]
  let isWhole: Bool
  private(set) var index = 0
  /// Whether the line starts with HTML that is read, or lies within some.
  var isHTML = false
  private let place: Place
  /// The column of the line that the start of `text` would have.
  private let column: Int
  private let first: Int

  /// - Parameter unfinished: What the last line has left of a tag.
  init(_ line: SourceLine, from first: Int, after unfinished: [UInt8], isWhole: Bool) {
    text = (unfinished.isEmpty ? [] : unfinished + [.space]) + line.text[first...]
    self.isWhole = isWhole
    self.first = first
    place = line.place
    column = line.text.count - text.count
  }

  var isAtStart: Bool { index == 0 }

  var followsTag: Bool { text[..<index].withoutEndSpace.last ?? UInt8(ascii: ">") == UInt8(ascii: ">") }

  /// Whether the rest may become a tag that is read.
  var endsInStartOfTag: Bool {
    guard !text[index...].contains(anyOf: ">") else { return false }
    let name = name
    let lowered = String(bytes: name).lowercased()
    guard name.endIndex < text.count else { return HTMLRole.mayBeNamed(lowered) }
    let mayBeComment = text[(index + 1)...].allSatisfy { $0.isAny(of: "!- ") } && text.has("<!", at: index)
    let attribute = text[name.endIndex...].dropFirst().drop { $0.isLetter || $0 == "-" }
    let mayHaveAttribute = text[name.endIndex].isAny(of: " /") && (attribute.isEmpty || attribute.contains(anyOf: "="))
    return mayBeComment || (mayHaveAttribute && HTMLRole(name: lowered) != nil)
  }

  /// Whether the rest is a tag whose attributes go on in the next line.
  var endsInAttributes: Bool {
    let rest = text[name.endIndex...].withoutEndSpace
    let isNamed = HTMLRole(name: String(bytes: name).lowercased()) != nil
    return isNamed && !rest.contains(anyOf: "<>") && (rest.isEmpty || rest.contains(text: "=\""))
  }

  private var name: ArraySlice<UInt8> {
    text[(index + (text.has("</", at: index) ? 2 : 1))...].prefix { $0.isAlphanumeric }
  }

  func offset(of index: Int) -> Int { min(place.end, place.offset(ofColumn: max(first, column + index))) }

  func isLast(_ tag: HTMLTag) -> Bool { text[tag.end...].withoutEndSpace.isEmpty }

  /// The next tag after this one, and where it starts.
  func tag(after tag: HTMLTag) -> (tag: HTMLTag, start: Int)? {
    let start = text.skipping(from: tag.end) { $0 != "<" }
    return HTMLTag(at: start, in: text).map { ($0, start) }
  }

  /// Whether a sentence goes on after a bare tag that the line does not close, as in `<p> starts a paragraph`.
  func mentions(_ tag: HTMLTag) -> Bool {
    guard tag.attributes.isEmpty, !isLast(tag), text[tag.end].isAny(of: " ,.;:?)") else { return false }
    let rest = text[tag.end...].drop { $0.isSpaceOrTab }
    return !rest.has("<", at: rest.startIndex) && !((isAtStart || isHTML) && isClosed(tag))
  }

  private func isClosed(_ tag: HTMLTag) -> Bool {
    text.indices.dropFirst(tag.end).contains { text.has("</", at: $0) && text[($0 + 2)...].starts(with: tag.name.utf8) }
  }

  func endOfComment(mayHaveText: Bool) -> Int? {
    guard text.has("<!--", at: index) else { return nil }
    let closer = text.indices.dropFirst(index + 4).first {
      text.has("-->", at: $0) || (!mayHaveText && text[$0] != .space)
    }
    guard let closer, text.has("-->", at: closer), mayHaveText || isAtStart || isHTML else { return nil }
    return closer + 3
  }

  /// Passes markup that has been read.
  mutating func pass(to end: Int) {
    if isAtStart { isHTML = true }
    index = end
  }

  /// The text up to the next `<` that is neither escaped nor in a code span.
  mutating func takeText(skipsCode: Bool) -> ArraySlice<UInt8> {
    let start = index
    index = text.withUnsafeBufferPointer { bytes in
      var text = Lookahead(bytes)
      var end = start
      repeat {
        if skipsCode, bytes[end] == "`" {
          let run = text.run(at: end)
          end = text.endOfCodeSpan(openedBy: run) ?? (isWhole ? run.upperBound : bytes.count)
        } else {
          end += skipsCode && bytes[end] == "\\" ? 2 : 1
        }
      } while end < bytes.count && bytes[end] != "<"
      return min(end, bytes.count)
    }
    return text[start..<index]
  }
}

extension ArraySlice<UInt8> {
  /// For code, in which cmark decodes none. These are the ones that code needs.
  func decodingEntities() -> [UInt8] {
    let entities = [
      ("&lt;", "<"), ("&gt;", ">"), ("&amp;", "&"), ("&quot;", "\""), ("&#39;", "'"), ("&nbsp;", " "), ("&#124;", "|"),
    ]
    var output: [UInt8] = []
    var rest = self
    while let byte = rest.first {
      let entity = byte == "&" ? entities.first { rest.starts(with: $0.0.utf8) } : nil
      output.append(entity?.1.utf8.first ?? byte)
      rest = rest.dropFirst(entity?.0.utf8.count ?? 1)
    }
    return output
  }
}
