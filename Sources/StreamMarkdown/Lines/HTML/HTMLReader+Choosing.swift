import MDBytes

/// Decides which tags are read. In a document those are all that are used. An answer may be about HTML, so there they
/// are only the ones that lay out the answer itself, and those within them.
extension HTMLReader {
  /// Whether an element is open that shows its content to be meant as a page.
  var isLaidOut: Bool { elements.contains { $0.isRead && $0.isActive && $0.role != .details } }

  mutating func read(opener tag: HTMLTag, as role: HTMLRole, in scan: inout HTMLScan) -> Bool {
    let isInStructure = isIn(.table) || isIn(.list) || role == .summary
    let isMentioned = role != .lineBreak && !isInStructure && scan.mentions(tag)
    guard !isMentioned, elements.count < Self.depthLimit, hasItsParts(tag, as: role) else { return false }
    // Within a sentence, a bare style is already markdown.
    guard role != .style || scan.isHTML || scan.isAtStart || !tag.attributes.isEmpty else { return false }
    guard isDocument || isReadInAnswer(tag, as: role, in: scan) else {
      if tag.name == "div", scan.isAtStart {
        elements.append(Element(tag: tag, role: role, depth: output.margins.count, isRead: false))
      }
      return false
    }
    if role == .code, let (closer, start) = scan.tag(after: tag), closer.isCloser, closer.name == tag.name {
      output.end = scan.offset(of: closer.end)
      write(code: scan.text[tag.end..<start])
      scan.pass(to: closer.end)
    } else {
      open(tag, as: role)
      scan.pass(to: tag.end)
    }
    return true
  }

  mutating func read(closer tag: HTMLTag, in scan: inout HTMLScan) -> Bool {
    let isUsed = scan.isHTML || scan.isAtStart || scan.isLast(tag)
    guard let index = elements.lastIndex(where: { $0.tag.name == tag.name }) else {
      guard isDocument, isUsed, HTMLRole(name: tag.name) != .style else { return false }
      if tag.name == "br" { output.part(by: .lineBreak) }
      scan.pass(to: tag.end)
      return true
    }
    guard isUsed || isDocument || elements[index].role == .link else { return false }
    let isRead = elements[index].isRead
    close(from: index)
    if isRead { scan.pass(to: tag.end) }
    return isRead
  }

  /// Whether it has what its role needs.
  private func hasItsParts(_ tag: HTMLTag, as role: HTMLRole) -> Bool {
    switch role {
    case .image: tag.attributes["src"] != nil
    case .link: !tag.attributes.isEmpty
    case .summary: isIn(.details)
    case .item: elements.contains { $0.role == .list }
    case .row, .cell, .rowGroup: elements.contains { $0.role == .table }
    default: true
    }
  }

  private func isReadInAnswer(_ tag: HTMLTag, as role: HTMLRole, in scan: HTMLScan) -> Bool {
    let next = scan.tag(after: tag).flatMap { $0.start == tag.end ? $0.tag : nil }
    let isEmptyAnchor = role == .link && tag.attributes["href"] == nil && next?.name == "a" && next?.isCloser == true
    if isEmptyAnchor { return scan.isAtStart || scan.text.has("#", at: 0) }
    guard scan.isAtStart || scan.isHTML, !role.isForDocuments, role.isInline || scan.followsTag else { return false }
    if isLaidOut || ["details", "summary", "center", "picture"].contains(tag.name) { return true }
    if role == .link { return next?.name == "img" && tag.attributes["href"]?.hasPrefix("http") == true }
    // On a line of its own, a styled `span` can only wrap blocks.
    let stylesBlocks = tag.name == "span" && scan.isLast(tag) && Array(tag.attributes.keys) == ["style"]
    return stylesBlocks || (role.hasCloser && tag.onlyPlacesText)
  }
}
