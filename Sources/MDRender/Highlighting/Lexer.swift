import MDBytes

/// The one lexer for all the built-in languages. Its state between lines is the stack of open regions.
///
/// It reads a line in steps, each of which notes how far ahead it has looked. In a line that is still growing, it
/// resumes after the last step that did not look as far as the end.
struct Lexer: LineLexer {
  private typealias Line = Bytes

  private struct Frame {
    var region: Region
    /// The language of code within it, or for a string, of the code around it.
    var language: Language
    var isCode: Bool
    /// How many inner pairs of brackets or delimiters are open.
    var depth = 0
  }

  /// What the steps so far have left.
  private struct State {
    var frames: [Frame] = []
    var index = 0
    var tokenCount = 0
    /// The next step may lengthen it.
    var lastToken: CodeToken?
  }

  private static let depthLimit = 32
  /// A command follows each of these.
  private static let commandLeaders = Set(words: "do elif else exec if sudo then until while")

  private let root: Language
  private var frames: [Frame] = []
  /// The word that ends the here-document which this line is in, and that of one which this line opens.
  private var hereDocumentEnd: [UInt8]?
  private var nextHereDocumentEnd: [UInt8]?
  /// Those of the line that it has read last.
  private(set) var tokens: [CodeToken] = []
  private var index = 0
  /// The furthest index that a step in this line may have looked at.
  private var reach = 0
  /// Where it resumes in an open line.
  private var settled: State?
  /// Whether the line before ended in a backslash.
  private var continuesLine = false

  init(_ language: Language) {
    root = language
  }

  mutating func tokens(in line: String) -> [CodeToken] {
    _ = line.withBytes { read($0, isOpen: false) }
    return tokens
  }

  /// Finds ``tokens``, and returns how many of them are as they were.
  ///
  /// - Parameter isOpen: Whether the line may grow. The next call must then be for the same line with more at its end.
  mutating func read(_ line: Bytes, isOpen: Bool) -> Int {
    let keptCount = resume()
    if hereDocumentEnd != nil {
      readHereDocument(line, isOpen: isOpen)
      return 0
    }
    while index < line.count {
      if isOpen, reach < line.count {
        settled = State(frames: frames, index: index, tokenCount: tokens.count, lastToken: tokens.last)
      }
      if frames.last?.isCode == false { readText(line, in: frames[frames.count - 1]) } else { readCode(line) }
    }
    if !isOpen { endLine(line) }
    return keptCount
  }

  /// Goes back to where an open line had settled, or starts a line. Returns how many tokens can change no more.
  private mutating func resume() -> Int {
    reach = 0
    index = settled?.index ?? 0
    let tokenCount = settled?.tokenCount ?? 0
    while tokens.count > tokenCount { tokens.removeLast() }
    guard let settled else { return 0 }
    frames = settled.frames
    if let token = settled.lastToken { tokens[tokenCount - 1] = token }
    return max(0, tokenCount - 1)
  }

  private mutating func endLine(_ line: Line) {
    hereDocumentEnd = nextHereDocumentEnd.take()
    continuesLine = line.last == UInt8(ascii: "\\")
    if !continuesLine, let first = frames.firstIndex(where: { $0.region.extent == .line }) {
      frames.removeSubrange(first...)
    }
  }

  private mutating func look(upTo end: Int) {
    reach = max(reach, end)
  }

  private mutating func add(_ kind: CodeToken.Kind?, upTo end: Int) {
    defer { index = end }
    guard let kind, end > index else { return }
    if let last = tokens.last, last.kind == kind, last.range.upperBound == index {
      tokens[tokens.count - 1].range = last.range.lowerBound..<end
    } else {
      if tokens.isEmpty { tokens.reserveCapacity(6) }
      tokens.append(CodeToken(kind, range: index..<end))
    }
  }

  /// Reads within a comment or a string.
  private mutating func readText(_ line: Line, in frame: Frame) {
    let region = frame.region
    // Nothing happens before one of these.
    let stops = (region.closer.first ?? 0, region.interpolation.first ?? region.opener[0], region.escape ?? 0)
    var end = index
    while true {
      end = line.find(stops.0, stops.1, stops.2, from: end)
      look(upTo: end + region.lookahead)
      guard end < line.count else { break }
      if line.has(region.closer, at: end) {
        if frame.depth == 0 { frames.removeLast() } else { frames[frames.count - 1].depth -= 1 }
        return add(region.kind, upTo: end + region.closer.count)
      }
      if region.extent == .nested, line.has(region.opener, at: end) {
        frames[frames.count - 1].depth += 1
        return add(region.kind, upTo: end + region.opener.count)
      }
      if line.has(region.interpolation, at: end), frames.count < Self.depthLimit {
        let isRound = region.interpolation.last == UInt8(ascii: "(")
        let code = Region(region.kind, isRound ? "(" : "{", isRound ? ")" : "}", .nested)
        frames.append(Frame(region: code, language: frame.language, isCode: true))
        return add(region.kind, upTo: end + region.interpolation.count)
      }
      end += line[end] == region.escape ? 2 : 1
    }
    add(region.kind, upTo: line.count)
  }

  /// Reads one token of code, or the space before it.
  private mutating func readCode(_ line: Line) {
    let language = frames.last?.language ?? root
    if frames.isEmpty { index = language.indexOfNextToken(in: line, from: index) }
    guard index < line.count else { return }
    let byte = line[index]
    if !frames.isEmpty, closesCode(line) { return }
    let roles = language.roles(of: byte)
    if roles.contains(.opensRegion), open(line, in: language) { return }
    if roles.contains(.word) { return readWord(line, in: language) }
    if byte == "<", language.traits.contains(.hereDocuments), openHereDocument(line) { return }
    index += 1
  }

  private mutating func closesCode(_ line: Line) -> Bool {
    let top = frames.count - 1
    look(upTo: index + frames[top].region.lookahead)
    if frames[top].region.extent == .nested, line.has(frames[top].region.opener, at: index) { frames[top].depth += 1 }
    guard line.has(frames[top].region.closer, at: index) else { return false }
    guard frames[top].depth == 0 else {
      frames[top].depth -= 1
      return false
    }
    let region = frames.removeLast().region
    add(region.kind, upTo: index + region.closer.count)
    return true
  }

  private mutating func open(_ line: Line, in language: Language) -> Bool {
    guard let region = region(startingIn: line, of: language), frames.count < Self.depthLimit else { return false }
    let start = index
    var end = index + region.opener.count
    if region.extent == .word {
      end = language.endOfWord(in: line, from: end)
      look(upTo: end)
    } else {
      frames.append(Frame(region: region, language: region.inner?() ?? language, isCode: region.inner != nil))
    }
    add(region.kind, upTo: end)
    guard region.kind == .string, language.keySeparator != nil, let frame = frames.last, !frame.isCode else {
      return true
    }
    readText(line, in: frame)
    if tokens.last?.range.lowerBound == start, isKey(endingAt: index, in: line, of: language) {
      tokens[tokens.count - 1].kind = .property
    }
    return true
  }

  private mutating func region(startingIn line: Line, of language: Language) -> Region? {
    for number in language.firstBytes.indices where language.firstBytes[number] == line[index] {
      let region = language.regions[number]
      // Such an opener counts only once its closer has come.
      look(upTo: region.start == .value ? line.count : index + region.lookahead)
      if line.has(region.opener, at: index), region.mayStart(at: index, in: line) { return region }
    }
    return nil
  }

  private mutating func readWord(_ line: Line, in language: Language) {
    var end = language.endOfWord(in: line, from: index)
    defer { look(upTo: end + 1) }
    let traits = language.traits
    if traits.contains(.tag), line.has("<", at: index - 1) || line.has("</", at: index - 2) {
      return add(.keyword, upTo: end)
    }
    if isKey(endingAt: end, in: line, of: language) { return add(.property, upTo: end) }
    if traits.contains(.commands) { return add(kind(ofShellWord: line[index..<end], in: language), upTo: end) }
    if traits.contains(.instructions), line[..<index].withoutEndSpace.last ?? UInt8(ascii: ":") == ":" {
      return add(.keyword, upTo: end)
    }
    if line[index].isDigit {
      while line.has(".", at: end), end + 1 < line.count, line[end + 1].isDigit {
        end = line.skipping(from: end + 1) { $0.isAlphanumeric }
      }
      return add(traits.contains(.numbers) ? .number : nil, upTo: end)
    }
    let word = line[index..<end]
    let isMember = line.has(".", at: index - 1) && !line.has("..", at: index - 2)
    var kind = isMember ? nil : language.kind(of: Bytes(rebasing: word))
    if kind == nil, traits.contains(.capitalTypes), line[index].isLetter, !line[index].isLowercase,
      word.contains(where: { $0.isLowercase })
    {
      kind = .type
    }
    add(kind ?? (traits.contains(.calls) && line.has("(", at: end) ? .function : nil), upTo: end)
  }

  private func kind(ofShellWord word: Slice<Line>, in language: Language) -> CodeToken.Kind? {
    let line = word.base
    if word.first == UInt8(ascii: "-") { return line.has(" ", at: index - 1) || index == 0 ? .type : nil }
    let before = line[..<index].withoutEndSpace
    let previousWord = before[before.droppingLast { !$0.isSpaceOrTab }.endIndex...]
    let followsKeyword = language.kind(of: Bytes(rebasing: previousWord)) == .keyword
    if line.has("=", at: word.endIndex), followsKeyword || isCommandStart(after: before) { return .property }
    let followsLeader = followsKeyword && Self.commandLeaders.contains(String(bytes: previousWord))
    guard followsLeader || isCommandStart(after: before) else { return word.elementsEqual("in".utf8) ? .keyword : nil }
    return language.kind(of: Bytes(rebasing: word)) ?? .function
  }

  private func isCommandStart(after text: Slice<Line>) -> Bool {
    guard let last = text.last else { return !continuesLine }
    let isPrompt = text.count == 1 && last.isAny(of: "$%>#")
    let endsInOperator = last.isAny(of: "|&;(`!") && !text.has(">&", at: text.endIndex - 2)
    return isPrompt || endsInOperator || endsInAssignment(text)
  }

  /// A variable may be set for one command.
  private func endsInAssignment(_ text: Slice<Line>) -> Bool {
    guard let name = tokens.last, name.kind == .property, text.has("=", at: name.range.upperBound) else { return false }
    return text.endIndex < index && !text[name.range.upperBound...].contains(.space)
  }

  private mutating func isKey(endingAt end: Int, in line: Line, of language: Language) -> Bool {
    guard let separator = language.keySeparator else { return false }
    let next = line.skipping(from: end) { $0.isSpaceOrTab }
    look(upTo: next + 1)
    guard next < line.count, line[next] == separator else { return false }
    // In YAML and CSS, `a:b` is a value.
    return separator != ":" || next + 1 == line.count || line[next + 1].isSpaceOrTab || line[end - 1] == "\""
  }

  private mutating func openHereDocument(_ line: Line) -> Bool {
    look(upTo: index + 1)
    guard line.has("<<", at: index) else { return false }
    look(upTo: line.count)
    let start = line.skipping(from: index + 2) { $0.isAny(of: "<-~ '\"") }
    let end = line.skipping(from: start) { ($0.isAlphanumeric && !$0.isLowercase) || $0 == "_" }
    guard end - start >= 2, line[start].isLetter, end == line.count || !line[end].isLetter else { return false }
    nextHereDocumentEnd = Array(line[start..<end])
    add(.string, upTo: line.skipping(from: end) { $0.isAny(of: "'\"") })
    return true
  }

  private mutating func readHereDocument(_ line: Line, isOpen: Bool) {
    let word = line.drop { $0.isSpaceOrTab }.droppingLast { $0.isAny(of: "; \t") }
    if !isOpen, word.elementsEqual(hereDocumentEnd ?? []) { hereDocumentEnd = nil }
    add(.string, upTo: line.count)
  }
}

extension Region {
  fileprivate func mayStart(at index: Int, in line: Bytes) -> Bool {
    let before = index > 0 ? line[index - 1] : .space
    let content = index + opener.count
    switch start {
    case .anywhere: return true
    case .afterSpace: return before.isSpaceOrTab
    case .lineStart: return line[..<index].withoutEndSpace.isEmpty
    case .firstColumn: return index == 0
    case .outsideWord: return !before.isAlphanumeric && before < 0x80 && !before.isAny(of: "_)]}.'")
    case .value:
      let previous = line[..<index].withoutEndSpace.last ?? .space
      return previous.isAny(of: " (,=:[!&|?~") && line[content...].contains(closer[0])
    case .character:
      guard content < line.count else { return false }
      return line[content] == "\\" || line.has("'", at: line.scalar(at: content).end)
    case .tag: return content < line.count && (line[content].isLetter || line[content].isAny(of: "/?!"))
    }
  }
}

extension Bytes {
  /// Nothing has an empty text.
  fileprivate func has(_ text: [UInt8], at index: Int) -> Bool {
    guard !text.isEmpty, index + text.count <= count else { return false }
    return text.indices.allSatisfy { self[index &+ $0] == text[$0] }
  }
}
