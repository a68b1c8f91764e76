import MDBytes

extension LineRule {
  /// JSON is code if it starts the text, or if its opening bracket has a line of its own.
  static let impliedJSON = LineRule(name: .bareJSON, stage: .any, triggers: [.within(.claim), .start("{[")]) {
    line, context in
    let text = line.text[context.prefix.first...]
    if case .json = context.memory.impliedCode?.kind {
      return context.continueImplied(with: line) { kind, prefix in
        guard case .json(var depth) = kind else { return false }
        let isCode = depth.isContinued(by: text, isIndented: prefix.indent > 0)
        depth.read(text)
        kind = .json(depth)
        return isCode
      }
    }
    if let bracket = context.heldBracket {
      let isJSON = JSONStart(bracket + text) == .yes
      guard isJSON else { return context.releaseHeld(before: line) }
      return context.openImplied(.json(JSONDepth()), language: "json", with: line)
    }
    guard text.first?.isAny(of: "{[") == true, context.mayOpenImplied, line.replacementCount == 0 else { return }
    if text.withoutEndSpace.count == 1, context.isLineWhole, context.prefix.matchedCount == 0 {
      context.hold(line)
    } else if context.lastEnd == 0, JSONStart(text) == .yes, !JSONDepth.isFollowedByWords(text) {
      context.openImplied(.json(JSONDepth()), language: "json", with: line)
    }
  } waits: { line, prefix, context in
    let text = line[prefix.first...]
    if let bracket = context.heldBracket { return JSONStart(bracket + text) == .undecided }
    guard context.codeBlock == nil, text.first?.isAny(of: "{[") == true else { return false }
    return context.lastEnd == 0 ? JSONStart(text) == .undecided : text.withoutEndSpace.count == 1
  }
}

extension LineRules {
  fileprivate var heldBracket: ArraySlice<UInt8>? {
    guard memory.impliedCode == nil, let text = memory.held.first?.text.withoutEndSpace.suffix(1) else { return nil }
    return text.first?.isAny(of: "{[") == true ? text : nil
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

/// How many of JSON's brackets are open.
struct JSONDepth: Sendable {
  private var depth = 0

  /// Whether the value that starts the line is the subject of a sentence.
  fileprivate static func isFollowedByWords(_ line: ArraySlice<UInt8>) -> Bool {
    var depth = JSONDepth()
    return depth.read(line).map { line[$0...].contains { $0.isLetter } } ?? false
  }

  fileprivate func isContinued(by line: ArraySlice<UInt8>, isIndented: Bool) -> Bool {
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
