import MDBytes

extension LineRule {
  /// Takes out the tags of `details`, and of wrappers that only set direction or alignment. A summary is bold.
  static let wrappers = LineRule(name: .markup, stage: .written, triggers: [.byte("<")]) { line, context in
    guard context.prefix.opened.isEmpty, line.text.contains(anyOf: "<") else { return }
    let count = line.text.count
    while context.removeLeadingTag(from: &line) {}
    while context.removeTrailingCloser(from: &line) {}
    guard line.text.count != count else { return }
    // What is left may be blank, or start a block.
    context.verdict = .replace([line])
  } waits: { line, prefix, _ in
    let text = line[prefix.first...].withoutEndSpace
    guard text.first == UInt8(ascii: "<") else { return false }
    let name = text.dropFirst().drop { $0 == "/" }.prefix { $0.isLetter || $0.isAny(of: "!-") }
    let isCutOff = name.endIndex == line.endIndex
    let names = ["details", "summary", "div", "p", "center", "span", "!--", "!----"]
    guard names.contains(where: { isCutOff ? $0.utf8.starts(with: name) : $0.utf8.elementsEqual(name) }) else {
      return false
    }
    // It waits only while it holds nothing but tags.
    return text.indices.dropLast().allSatisfy { text[$0] != ">" || text[$0 + 1] == "<" }
  }
}

extension LineRules {
  private static let wrapperLimit = 16

  private var isInDetails: Bool { memory.wrappers.contains { $0.name == "details" } }

  fileprivate mutating func removeLeadingTag(from line: inout SourceLine) -> Bool {
    let start = prefix.first
    if let end = line.text.withUnsafeBufferPointer({ Self.endOfEmptyComment(at: start, in: $0) }) {
      return remove(start..<end, from: &line)
    }
    guard let tag = HTMLTag(at: start, in: line.text) else { return false }
    if tag.name == "summary", isInDetails { return removeSummary(tag, from: &line) }
    guard !tag.isCloser else { return close(tag) && remove(start..<tag.end, from: &line) }
    guard ["details", "div", "p", "center", "span"].contains(tag.name), memory.wrappers.count < Self.wrapperLimit else {
      return false
    }
    let next = line.text[tag.end...].first { !$0.isSpaceOrTab }
    let isUsed = next == nil || next == UInt8(ascii: "<") || line.text[tag.end] != .space
    // On a line of its own, a styled `span` can only wrap blocks.
    let stylesBlocks = next == nil && tag.name == "span" && Array(tag.attributes.keys) == ["style"]
    let isHidden = isUsed && (tag.name == "details" || tag.name == "center" || tag.onlyPlacesText || stylesBlocks)
    // A `div` that stays is counted, so that its closer stays too.
    let isKeptDiv = isUsed && tag.name == "div" && line.replacementCount == 0
    if isHidden || isKeptDiv { memory.wrappers.append((tag.name, isHidden)) }
    return isHidden && remove(start..<tag.end, from: &line)
  }

  fileprivate mutating func removeTrailingCloser(from line: inout SourceLine) -> Bool {
    let text = line.text.withoutEndSpace
    guard text.last == UInt8(ascii: ">"), let start = text.lastIndex(of: UInt8(ascii: "<")), start > prefix.first,
      let tag = HTMLTag(at: start, in: line.text), tag.isCloser, close(tag)
    else { return false }
    line.truncate(at: start)
    return true
  }

  /// Returns whether the wrapper that it closes is hidden.
  private mutating func close(_ tag: HTMLTag) -> Bool {
    guard let position = memory.wrappers.lastIndex(where: { $0.name == tag.name }) else { return false }
    defer { memory.wrappers.removeSubrange(position...) }
    return memory.wrappers[position].isHidden
  }

  private func removeSummary(_ tag: HTMLTag, from line: inout SourceLine) -> Bool {
    _ = remove(prefix.first..<tag.end, from: &line)
    guard !tag.isCloser else { return true }
    let closer = line.text.indices.dropFirst(prefix.first).first { line.text.has("</summary>", at: $0) }
    let title = line.text[prefix.first..<(closer ?? line.text.count)].withoutEndSpace
    let isPlain = !title.isEmpty && !title.contains(text: "**") && !title.has("<", at: title.startIndex)
    let marker = isPlain && (closer != nil || !isLineWhole) ? "**" : ""
    if let closer { line.replace(title.endIndex..<closer + "</summary>".utf8.count, with: marker.utf8) }
    line.insert(marker.utf8, at: prefix.first)
    return true
  }

  /// Also removes the space after it. Returns true.
  private func remove(_ range: Range<Int>, from line: inout SourceLine) -> Bool {
    line.replace(range.lowerBound..<line.text.skipping(from: range.upperBound) { $0.isSpaceOrTab }, with: [])
    return true
  }

  private static func endOfEmptyComment(at index: Int, in bytes: Bytes) -> Int? {
    var text = Lookahead(bytes)
    return text.endOfEmptyComment(at: index)
  }
}

extension Lookahead {
  mutating func endOfEmptyComment(at index: Int) -> Int? {
    guard has("<!--", at: index) else { return nil }
    let closer = skipping(from: index + 4, limit: 8) { $0 == .space }
    return has("-->", at: closer) ? closer + 3 : nil
  }
}

extension HTMLTag {
  fileprivate var onlyPlacesText: Bool {
    let places = attributes.map { name, value in
      guard name == "style" else { return name == "dir" || name == "align" || name == "lang" }
      let properties = value.utf8.split(separator: UInt8(ascii: ";")).map { $0.drop { $0 == .space } }
      return properties.allSatisfy {
        $0.isEmpty || $0.starts(with: "text-align".utf8) || $0.starts(with: "direction".utf8)
      }
    }
    return !places.isEmpty && !places.contains(false)
  }
}
