import MDBytes

extension Inline {
  /// Whether text can be added at its end. A preview may replace any other inline that it ends in.
  package var isExtensible: Bool {
    switch self {
    case .text, .emphasis, .strong, .strikethrough: true
    default: false
    }
  }

  /// Lengthens the text that it ends in, in place.
  mutating func appendText(_ added: String) {
    func lengthened(_ children: consuming [Inline]) -> [Inline] {
      children[children.count - 1].appendText(added)
      return children
    }
    if case .text(var text) = self {
      // The string would be copied if it had two owners, as it has within a `switch`.
      self = .softBreak
      text += added
      self = .text(text)
      return
    }
    switch self {
    case .emphasis(let children): self = .emphasis(lengthened(children))
    case .strong(let children): self = .strong(lengthened(children))
    case .strikethrough(let children): self = .strikethrough(lengthened(children))
    default: break
    }
  }
}

extension SharedList<Inline> {
  func extends(_ old: Self) -> Bool {
    sealedCount == old.sealedCount && extends(old, from: Swift.max(sealedCount, sharedEnd(with: old)))
  }
}

extension RandomAccessCollection<Inline> where Index == Int {
  /// Whether these are the `old` inlines with more at their end, but for a last one that is not extensible.
  func extends(_ old: Self, from start: Int) -> Bool {
    let last = old.endIndex - 1
    guard start <= last else { return true }
    guard last < endIndex, (start..<last).allSatisfy({ self[$0] == old[$0] }) else { return false }
    switch (old[last], self[last]) {
    case (.text(let before), .text(let after)): return after.withBytes { before.withBytes($0.hasPrefix) }
    case (.emphasis(let before), .emphasis(let after)), (.strong(let before), .strong(let after)),
      (.strikethrough(let before), .strikethrough(let after)):
      return after.extends(before, from: 0)
    default: return !old[last].isExtensible
    }
  }
}
