import MDBytes

/// What each element becomes in markdown.
extension HTMLReader {
  private static let fence = Array("~~~~~~~~".utf8)
  private static let spanLimit = 16

  mutating func open(_ tag: HTMLTag, as role: HTMLRole) {
    closeSibling(of: role)
    if isInCell, role == .preformatted || role == .table { giveUpTable() }
    var element = Element(tag: tag, role: role, depth: output.margins.count)
    if role.isInline {
      element.isActive = role != .link || (tag.attributes["href"] != nil && !isIn(.link))
      if element.isActive { start(inline: element) }
    } else if isOneLine, !(role == .cell && isIn(.row)) {
      // It can only have a line of its own within the one that is open.
      output.part(by: .lineBreak)
      if role == .item { output.opener += marker(ofNextItem: "• ").utf8 }
      element = Element(tag: tag, role: role == .list ? .list : .span, depth: element.depth)
    } else {
      start(block: &element)
    }
    if role.hasCloser { elements.append(element) }
  }

  /// Closes an element and those within it.
  mutating func close(from index: Int) {
    while elements.count > index {
      end(at: elements.count - 1)
      let element = elements.removeLast()
      guard element.isRead, !element.role.isInline else { continue }
      if isOneLine { output.part(by: .lineBreak) } else { leave(element) }
    }
  }

  /// Writes the end of an element's text.
  mutating func end(at index: Int) {
    guard exchange(&elements[index].isActive, with: false) else { return }
    let tag = elements[index].tag
    switch elements[index].role {
    case .link: output.closeSpan(openedBy: "[", with: Self.target(tag.attributes["href"]))
    case .style: output.closeSpan(openedBy: "<\(tag.styleName)>", with: "</\(tag.styleName)>".utf8)
    case .heading where !output.text.isEmpty:
      let level = Int(tag.name.dropFirst()) ?? 1
      output.text.insert(contentsOf: (String(repeating: "#", count: level) + " ").utf8, at: 0)
    case .summary: endSummary()
    case .cell where isIn(.row): endCell(tag)
    case .row: endRow()
    case .preformatted:
      if !output.text.isEmpty { endCodeLine() }
      output.add(Self.fence, standing: .claimed)
    default: break
    }
  }

  mutating func write(code: ArraySlice<UInt8>) {
    let text = code.decodingEntities()
    guard !text.isEmpty else { return }
    let longestRun = text.split { $0 != "`" }.map { $0.count }.max() ?? 0
    let ticks = [UInt8](repeating: UInt8(ascii: "`"), count: longestRun + 1)
    let padding: [UInt8] = longestRun > 0 ? [.space] : []
    output.write([ticks, padding, text, padding, ticks].joined())
  }

  /// Within `pre`, tags only colour the code or link it. Any other, as in `List<T>`, is code.
  mutating func read(tagInCode tag: HTMLTag, in scan: inout HTMLScan) -> Bool {
    guard ["pre", "code", "span", "a", "b", "i", "em", "strong"].contains(tag.name) else { return false }
    if tag.name == "pre", tag.isCloser { close(from: elements.count - 1) }
    scan.pass(to: tag.end)
    return true
  }

  mutating func endCodeLine() {
    // The line end right after the tag is no part of the code.
    let isAfterTag = elements[elements.count - 1].count == 0 && output.text.isEmpty
    elements[elements.count - 1].count += 1
    if !isAfterTag { output.add(text: output.text.take(), standing: .claimed) }
  }

  /// A table whose cells hold blocks only lays them out, so they follow each other.
  mutating func giveUpTable() {
    for index in elements.indices.reversed() where elements[index].role.isInline { end(at: index) }
    for index in elements.indices where [.table, .row, .cell].contains(elements[index].role) {
      elements[index].isActive = false
    }
    // They take one line, since they have one stretch of the source.
    let texts = (cells.take() + [output.text.take()]).filter { !$0.isEmpty }
    output.endBlock()
    output.text = Array(texts.joined(separator: "<br>".utf8))
    output.endBlock()
  }

  private static func target(_ address: String?) -> [UInt8] { LinkTarget.spelling(of: (address ?? "").utf8) }

  /// HTML lets the next item, row, cell or block close the last.
  private mutating func closeSibling(of role: HTMLRole) {
    if !role.isInline, elements.last?.role == .paragraph { close(from: elements.count - 1) }
    let parent: HTMLRole? = role == .item ? .list : role == .row ? .table : role == .cell ? .row : nil
    if let parent, let index = elements.lastIndex(where: { $0.role == parent }) { close(from: index + 1) }
  }

  private mutating func start(inline element: Element) {
    let attributes = element.tag.attributes
    switch element.role {
    case .link: output.opener.append("[")
    case .style: output.opener += "<\(element.tag.styleName)>".utf8
    case .lineBreak: output.part(by: .lineBreak)
    case .image:
      let linkTitle = elements.last { $0.role == .link }?.tag.attributes["title"]
      let label = LinkLabel.escaped((attributes["alt"] ?? attributes["title"] ?? linkTitle ?? "").utf8)
      output.write("![".utf8 + label + Self.target(attributes["src"]))
    default: break
    }
  }

  private mutating func start(block element: inout Element) {
    switch element.role {
    case .rowGroup: break
    case .row where isIn(.table), .cell where isIn(.row): output.gap = .none
    case .row, .cell:
      element.isActive = false
      output.endBlock()
    case .item:
      output.endLine()
      output.margins.append(.item(marker: marker(ofNextItem: "- ").utf8))
    case .list where isIn(.item): output.endLine()
    case .summary:
      output.endBlock()
      guard let index = elements.lastIndex(where: { $0.role == .details }), elements[index].quoteDepth == nil else {
        break
      }
      elements[index].quoteDepth = output.margins.count
      output.margins.append(.quote(.details(isOpen: elements[index].tag.attributes["open"] != nil)))
    case .quote:
      output.endBlock()
      element.quoteDepth = output.margins.count
      output.margins.append(.quote())
      output.add([])
      output.followsBlankLine = true
    case .rule:
      output.endBlock()
      output.add(Array("***".utf8))
    case .preformatted:
      output.endBlock()
      let language = (element.tag.attributes["lang"] ?? "").utf8.prefix { $0.isAlphanumeric }
      output.add(Self.fence + language, standing: .claimed)
    default: output.endBlock()
    }
  }

  private mutating func leave(_ element: Element) {
    output.endLine()
    // The quote that a summary opens is that of its `details`.
    if element.role != .summary { output.margins = Array(output.margins.prefix(element.depth)) }
    let goesOn = element.role == .item || element.role == .rowGroup || (element.role == .list && isIn(.item))
    let isInGrid = (element.role == .row || element.role == .cell) && isIn(.table)
    if element.quoteDepth != nil { output.addBlankLine() } else if !goesOn, !isInGrid { output.endBlock() }
  }

  private mutating func marker(ofNextItem bullet: String) -> String {
    guard let index = elements.lastIndex(where: { $0.role == .list }), elements[index].tag.name == "ol" else {
      return bullet
    }
    let start = elements[index].tag.attributes["start"].flatMap { UInt16($0) } ?? 1
    elements[index].count += 1
    return "\(Int(start) + elements[index].count - 1). "
  }

  /// With no summary there is nothing to unfold by, so the body just shows.
  private mutating func endSummary() {
    if output.text.isEmpty, output.margins.last?.kind != nil {
      output.margins.removeLast()
      if let index = elements.lastIndex(where: { $0.role == .details }) { elements[index].quoteDepth = nil }
    }
    let isStyled = ["#", "**", "<b>", "<strong>"].contains { output.text.starts(with: $0.utf8) }
    if !output.text.isEmpty, !isStyled { output.text = "<b>".utf8 + output.text + "</b>".utf8 }
  }

  private mutating func endCell(_ tag: HTMLTag) {
    output.opener = []
    cells.append(output.text.take())
    let span = tag.attributes["colspan"].flatMap { Int($0) } ?? 1
    cells += Array(repeating: [], count: min(max(span, 1), Self.spanLimit) - 1)
  }

  private mutating func endRow() {
    if !output.text.isEmpty { cells.append(output.text.take()) }
    guard !cells.isEmpty, let table = elements.lastIndex(where: { $0.role == .table }) else { return }
    let row = cells.take().map { $0.flatMap { $0 == "|" ? [UInt8(ascii: "\\"), $0] : [$0] } }
    output.add(text: row.flatMap { "|".utf8 + $0 + [.space] } + "|".utf8)
    if elements[table].count == 0 { output.addDelimiterRow(columnCount: row.count) }
    elements[table].count += 1
  }
}
