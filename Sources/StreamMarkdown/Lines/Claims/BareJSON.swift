import MDBytes

extension LineRule {
  /// JSON is code if it starts the text, or if its opening bracket has a line of its own.
  static let bareJSON = LineRule(name: .bareJSON, stage: .any, triggers: [.start("{[")]) { line, context in
    let text = line.text[context.prefix.first...]
    guard text.first?.isAny(of: "{[") == true, context.mayClaim(line) else { return }
    var code = JSONCode()
    let firstValueEnd = code.read(text)
    let isSubjectOfSentence = firstValueEnd.map { text[$0...].contains { $0.isLetter } } ?? false
    if text.withoutEndSpace.count == 1, context.isLineWhole, context.prefix.matchedCount == 0 {
      context.hold(line, as: .json(code))
    } else if context.lastEnd == 0, JSONStart(text) == .yes, !isSubjectOfSentence {
      context.take(line, as: .json(code))
    }
  } waits: { line, prefix, context in
    let text = line[prefix.first...]
    guard context.codeBlock == nil, text.first?.isAny(of: "{[") == true else { return false }
    return context.lastEnd == 0 ? JSONStart(text) == .undecided : text.withoutEndSpace.count == 1
  }
}

/// Whether a text starts as JSON does and as markdown does not.
private enum JSONStart {
  case yes, no, undecided

  init(_ text: ArraySlice<UInt8>) {
    let inner = text.drop { $0 == "[" || $0.isSpaceOrTab }
    let isObject = inner.first == UInt8(ascii: "{")
    let value = inner.dropFirst(isObject ? 1 : 0).drop { $0.isSpaceOrTab }
    guard let first = value.first else {
      self = isObject && inner.startIndex > text.startIndex ? .yes : .undecided
      return
    }
    guard !isObject else {
      self = first == "\"" ? .yes : .no
      return
    }
    // `["Title"](url)` is a link, and `[1, 2]` a citation.
    let isNested = text[..<inner.startIndex].count { $0 == "[" } > 1
    let isString = first == "\""
    let rest =
      isString ? value.dropFirst().drop { $0 != "\"" }.dropFirst() : value.drop { $0.isDigit || $0.isAny(of: "-.") }
    let isElement = isString || (isNested && rest.count < value.count)
    switch rest.first {
    case nil where isElement: self = .undecided
    case UInt8(ascii: ",") where isElement: self = .yes
    default: self = .no
    }
  }
}

extension JSONStart {
  init(_ text: ArraySlice<UInt8>, under bracket: [UInt8]) {
    self.init(bracket.withoutEndSpace.suffix(1) + text)
  }
}

/// JSON outside a fence.
struct JSONCode: Sendable {
  /// How many of its brackets are open.
  private var depth = 0

  static func waits(for text: ArraySlice<UInt8>, under bracket: [UInt8]) -> Bool {
    JSONStart(text, under: bracket) == .undecided
  }

  /// For the line under a lone bracket.
  mutating func answer(to text: ArraySlice<UInt8>, under bracket: [UInt8]) -> Claim.Answer {
    defer { read(text) }
    return JSONStart(text, under: bracket) == .yes ? .take : .release
  }

  mutating func answer(to text: ArraySlice<UInt8>, indent: Int) -> Claim.Answer {
    defer { read(text) }
    return isContinued(by: text, isIndented: indent > 0) ? .take : .release
  }

  private func isContinued(by line: ArraySlice<UInt8>, isIndented: Bool) -> Bool {
    guard depth > 0 else { return line.has("{\"", at: line.startIndex) || line.withoutEndSpace.elementsEqual("{".utf8) }
    // A bracket may have been forgotten.
    return isIndented || line.first.map { $0.isDigit || $0.isAny(of: "{}[]\",-/.") } == true
  }

  /// Returns the index after the first value that the line closes.
  @discardableResult fileprivate mutating func read(_ line: ArraySlice<UInt8>) -> Int? {
    var end: Int?
    var isInString = false
    var index = line.startIndex
    while index < line.endIndex {
      switch line[index] {
      case "\\": index += 1
      case "\"": isInString.toggle()
      case "{" where !isInString, "[" where !isInString: depth += 1
      case "}" where !isInString, "]" where !isInString:
        depth = max(0, depth - 1)
        if depth == 0, end == nil { end = index + 1 }
      default: break
      }
      index += 1
    }
    return end
  }
}
