import MDBytes

/// The lines that one rule has taken for code outside a fence, or holds back until it can tell.
///
/// While there is a claim, it alone sees each line, and takes it or lets go. cmark gets a made-up fence around what it
/// takes. It ends with its containers, and the lines that it has held then pass the rules like any others.
struct Claim: Sendable {
  enum Kind: Sendable {
    case json(JSONCode)
    case frontMatter
    case source(SourceCode)
  }

  enum Answer {
    /// The line is code.
    case take
    /// The line waits with the others for one that tells.
    case hold
    /// The claim ends before the line.
    case release
    /// The claim ends with the line, which is its closer.
    case close
  }

  /// More blank lines than this end it.
  fileprivate static let blankLineLimit = 3

  /// Each preview reads the held lines again, so no more than these wait for a first one that is code.
  fileprivate static let heldLimit = (lines: 64, bytes: 4096)

  /// After so many lines have waited in vain, none is held for a while. A model that loops on them would cost too much.
  fileprivate static let longWait = 8

  fileprivate var kind: Kind
  /// Whether cmark has had its opening fence.
  fileprivate(set) var isOpen = false
  /// The lines that cmark has not seen: the first until it is open, and then blank ones that more code has to follow.
  fileprivate(set) var held: [SourceLine]

  /// Where the text starts that cmark has not seen.
  var heldOffset: Int? { held.first?.place.offset }

  /// Whether what it holds is more likely prose, as which a preview shows it.
  var holdsLikelyProse: Bool {
    if case .source = kind { !isOpen } else { false }
  }

  /// Whether an unfinished line stays out of the preview, since the answer to it may yet change.
  func waits(for line: [UInt8], prefix: LinePrefix) -> Bool {
    switch kind {
    case .json: !isOpen && JSONCode.waits(for: line[prefix.first...], under: held[0].text)
    case .frontMatter: FrontMatter.startsWithKey(line) == nil
    case .source(let code): isOpen && code.waits(for: line[prefix.first...], indent: prefix.indent)
    }
  }

  fileprivate var holdsBlankLines: Bool {
    if case .source(let code) = kind, !isOpen { code.leadsPastBlankLine } else { isOpen }
  }

  fileprivate var language: String {
    switch kind {
    case .json: "json"
    case .frontMatter: "yaml"
    case .source(let code): code.language.rawValue
    }
  }

  /// - Parameter line: It is not blank, and lies in the claim's containers.
  fileprivate mutating func answer(to line: [UInt8], prefix: LinePrefix, followsBlank: Bool) -> Answer {
    let text = line[prefix.first...]
    switch kind {
    case .json(var code):
      defer { kind = .json(code) }
      return isOpen ? code.answer(to: text, indent: prefix.indent) : code.answer(to: text, under: held[0].text)
    case .frontMatter:
      return FrontMatter.answer(to: line, isFirst: !isOpen)
    case .source(var code):
      defer { kind = .source(code) }
      guard isOpen else { return code.answer(toLeading: text, indent: prefix.indent) }
      return code.answer(to: text, indent: prefix.indent, followsBlank: followsBlank)
    }
  }
}

extension LineRules {
  private static let fence = Array("~~~".utf8)

  /// Whether the line in hand may start a claim: it is no part of another block, and starts none.
  func mayClaim(_ line: SourceLine) -> Bool {
    guard line.standing == .free, !isVerbatim, prefix.opened.isEmpty else { return false }
    if case .table = leaf { return false }
    return !prefix.isIndented || paragraph != nil
  }

  /// Starts a code block with this line.
  mutating func take(_ line: SourceLine, as kind: Claim.Kind) {
    var claim = Claim(kind: kind, held: [])
    verdict = .replace([open(&claim, at: line, prefix: matchedPrefix), taken(line)])
    self.claim = claim
  }

  /// Holds back a line outside all containers, until the next one says what it is.
  mutating func hold(_ line: SourceLine, as kind: Claim.Kind) {
    claim = Claim(kind: kind, held: [line])
    verdict = .drop
  }

  /// Gives the line to the claim. Nil if there is none.
  mutating func offerToClaim(_ line: SourceLine) -> Verdict? {
    guard var claim = claim.take() else { return nil }
    let heldSize = line.place.end - (claim.heldOffset ?? line.place.end)
    let isFull =
      claim.held.count >= Claim.heldLimit.lines || (claim.holdsLikelyProse && heldSize > Claim.heldLimit.bytes)
    guard claim.isOpen ? continuesContainers : !isFull && !line.place.isRest else {
      return release(claim, before: line)
    }
    guard prefix.first < line.text.count else {
      let blankCount = claim.held.reversed().prefix { $0.isBlank }.count
      guard claim.holdsBlankLines, blankCount < Claim.blankLineLimit else {
        return release(claim, before: line)
      }
      claim.held.append(line)
      self.claim = claim
      return .drop
    }
    switch claim.answer(to: line.text, prefix: prefix, followsBlank: claim.held.last?.isBlank == true) {
    case .hold:
      claim.held.append(line)
      self.claim = claim
      return .drop
    case .release: return release(claim, before: line)
    case .close: return .replace([closer(at: line.place)])
    case .take:
      defer { self.claim = claim }
      var lines = claim.held.take()
      // The rule over front matter is its fence, and no line of it.
      if !claim.isOpen, case .frontMatter = claim.kind { lines = [] }
      lines = (lines + [line]).map(taken)
      return .replace(claim.isOpen ? lines : [open(&claim, at: lines[0], prefix: [])] + lines)
    }
  }

  /// Ends the claim with the text. Returns the lines that cmark still has to see.
  mutating func finishClaim() -> [SourceLine] {
    guard let claim = claim.take(), !claim.isOpen else { return [] }
    return claim.held.map { released($0) }
  }

  private mutating func release(_ claim: Claim, before line: SourceLine) -> Verdict {
    if claim.held.count >= Claim.longWait { memory.nextHold = line.place.end + Claim.heldLimit.bytes }
    let closing = claim.isOpen ? [closer(at: Place(offset: lastEnd, end: lastEnd))] : []
    return .replace(closing + claim.held.map { released($0) } + [line])
  }

  /// Returns the opening fence.
  private func open(_ claim: inout Claim, at first: SourceLine, prefix: [UInt8]) -> SourceLine {
    claim.isOpen = true
    var opener = SourceLine(place: Place(offset: first.place.offset, end: first.place.offset))
    opener.place.followsBlankLine = first.place.followsBlankLine
    opener.insert(prefix + Self.fence + claim.language.utf8, at: 0)
    return claimed(opener)
  }

  private func closer(at place: Place) -> SourceLine {
    claimed(SourceLine(text: fullPrefix + Self.fence, place: place))
  }

  /// A line as code, which must not close the made-up fence.
  private func taken(_ line: SourceLine) -> SourceLine {
    var code = claimed(line)
    let first = line.text.skipping(from: 0) { $0.isAny(of: " \t>") }
    if line.text.has("~~~", at: first) { code.insert(Mark.shield.bytes, at: first) }
    return code
  }

  private func claimed(_ line: SourceLine) -> SourceLine {
    var line = line
    line.standing = .claimed
    return line
  }

  private func released(_ line: SourceLine) -> SourceLine {
    var line = line
    line.standing = .released
    return line
  }
}
