import MDBytes

/// Code that a model has left outside a fence. cmark gets a made-up fence before it and after it.
struct ImpliedCode: Sendable {
  enum Kind: Sendable {
    case json(JSONDepth)
    case frontMatter
    case source(SourceCode)
  }

  /// So long that no line of the code closes it.
  fileprivate static let fence = [UInt8](repeating: UInt8(ascii: "~"), count: 64)
  /// More blank lines than this end it.
  fileprivate static let blankLineLimit = 3

  var kind: Kind
}

extension LineRules {
  /// Starts a code block with the held lines and this one.
  mutating func openImplied(_ kind: ImpliedCode.Kind, language: String, with line: SourceLine) {
    let lines = memory.held.take() + [line]
    var place = Place(offset: lines[0].place.offset, end: lines[0].place.offset)
    place.followsBlankLine = lines[0].place.followsBlankLine
    memory.impliedCode = ImpliedCode(kind: kind)
    // Only lines outside all containers are held.
    let prefix = lines.count > 1 ? [] : matchedPrefix
    var opener = SourceLine(place: place)
    opener.insert(prefix + ImpliedCode.fence + language.utf8, at: 0)
    verdict = .replace([opener] + lines)
  }

  /// Whether a line may open such a block: it is no part of another, and starts none.
  var mayOpenImplied: Bool {
    guard memory.impliedCode == nil, !isVerbatim, prefix.opened.isEmpty else { return false }
    if case .table = leaf { return false }
    return !prefix.isIndented || paragraph != nil
  }

  /// Keeps a line in the block, or ends the block before it. A blank line is the code's only if more code follows.
  ///
  /// - Parameter isCode: It is asked once for each line that is not blank.
  mutating func continueImplied(with line: SourceLine, isCode: (inout ImpliedCode.Kind, LinePrefix) -> Bool) {
    guard var kind = memory.impliedCode?.kind, let block = codeBlock else { return }
    let isBlank = prefix.first == line.text.count
    if isBlank, line.replacementCount > 0 { return }
    if isBlank, continuesContainers, memory.held.count < ImpliedCode.blankLineLimit { return hold(line) }
    guard !line.isKnownCode else { return }
    let goesOn = !isBlank && continuesContainers && (isCode(&kind, prefix) || !block.hasContent)
    guard goesOn else {
      return closeImplied(at: Place(offset: lastEnd, end: lastEnd), before: memory.held.take() + [line])
    }
    memory.impliedCode?.kind = kind
    guard !memory.held.isEmpty else { return }
    var code = line
    code.isKnownCode = true
    verdict = .replace(memory.held.take() + [code])
  }

  mutating func closeImplied(at place: Place, before lines: [SourceLine]) {
    memory.impliedCode = nil
    verdict = .replace([SourceLine(text: fullPrefix + ImpliedCode.fence, place: place)] + lines)
  }

  mutating func hold(_ line: SourceLine) {
    memory.held.append(line)
    verdict = .drop
  }

  /// Gives cmark the held lines as they are, and then this one.
  mutating func releaseHeld(before line: SourceLine) {
    verdict = .replace(memory.held.take() + [line])
  }
}
