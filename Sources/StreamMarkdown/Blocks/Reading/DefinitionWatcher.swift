import CCmark
import MDBytes

/// Copies each paragraph that may start with a link definition, before cmark consumes it and leaves no trace.
struct DefinitionWatcher {
  private(set) var paragraphs: [ParsedBlock] = []

  mutating func observe(_ block: CMarkNode, afterLine line: Int) {
    let content = block.type == CMARK_NODE_PARAGRAPH ? block.content : Bytes(start: nil, count: 0)
    if block.startLine == line, LinkLabel.mayOpenDefinition(content) {
      paragraphs.append(ParsedBlock(.paragraph, line: line, column: block.startColumn, definitions: Array(content)))
    }
    guard let last = paragraphs.last, last.lastLine == line - 1, last.firstLine == block.startLine else { return }
    // cmark reads no definition in a paragraph that a table ends.
    if block.isTable { paragraphs.removeLast() }
    guard let known = last.definitions?.count, content.count > known, content[0] == "[" else { return }
    last.definitions? += content[known...]
    last.lastLine = line
    if !LinkLabel.mayOpenDefinition(content) { paragraphs.removeLast() }
  }
}
