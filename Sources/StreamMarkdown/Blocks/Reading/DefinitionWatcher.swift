import CCmark
import MDBytes

/// Copies each paragraph that may start with a link definition, before cmark consumes it and leaves no trace.
struct DefinitionWatcher {
  private(set) var paragraphs: [ParsedBlock] = []

  mutating func observe(_ block: CMarkNode, afterLine line: Int) {
    let isParagraph = block.type == CMARK_NODE_PARAGRAPH
    if isParagraph, block.startLine == line, LinkLabel.mayOpenDefinition(block.content) {
      let text = Array(block.content)
      paragraphs.append(ParsedBlock(.paragraph, line: line, column: block.startColumn, definitions: text))
    }
    guard let last = paragraphs.last, last.lastLine == line - 1, last.firstLine == block.startLine else { return }
    // cmark reads no definition in a paragraph that a table ends.
    if block.isTable { paragraphs.removeLast() }
    let content = block.content
    guard isParagraph, let known = last.definitions?.count, content.count > known, content[0] == "[" else { return }
    last.definitions? += content[known...]
    last.lastLine = line
    if !LinkLabel.mayOpenDefinition(content) { paragraphs.removeLast() }
  }
}
